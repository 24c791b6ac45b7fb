import { CamelCasePlugin, Kysely, PostgresDialect, sql, type Dialect } from 'kysely';
import { isRefusal, refusal, type Refusal } from '../../../contract/core/index.ts';
import { isDamage, sqliteDialect } from './sqlite.ts';
import type { Database, InstallationDb } from './tables.ts';

export interface DatabaseLocation {
  file: string;
  /** Selects PostgreSQL in place of the file. */
  url?: string | undefined;
}

async function postgresDialect(connectionString: string): Promise<Dialect> {
  const { default: pg } = await import('pg');
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ connectionString, types, connectionTimeoutMillis: 10_000 });

  // An error event with no listener ends the process. The query that is hit reports it anyway.
  pool.on('error', () => undefined);
  pool.on('connect', (client) => client.on('error', () => undefined));
  return new PostgresDialect({ pool });
}

function explain(error: unknown): Refusal {
  if (isRefusal(error)) return error;
  if (isDamage(error)) return refusal('databaseDamaged');
  const cause: unknown = error instanceof AggregateError ? error.errors[0] : error;
  return refusal('databaseUnreachable', {
    cause: cause instanceof Error ? cause.message : String(cause),
  });
}

export async function connect(
  { file, url }: DatabaseLocation,
  { thorough = false } = {},
): Promise<Database> {
  let installation: InstallationDb | undefined;
  try {
    if (url && !/^postgres(ql)?:\/\//.test(url))
      throw new Error('its address must start with postgres://');
    const dialect = url ? await postgresDialect(url) : sqliteDialect(file, thorough);
    installation = new Kysely({ dialect, plugins: [new CamelCasePlugin()] });
    await sql`select 1`.execute(installation);
    return { engine: url ? 'postgres' : 'sqlite', installation };
  } catch (error) {
    await installation?.destroy();
    throw explain(error);
  }
}

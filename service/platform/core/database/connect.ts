import { CamelCasePlugin, Kysely, sql } from 'kysely';
import { isRefusal, refusal, type Refusal } from '#contract/platform/core';
import { storageRefusal } from './faults.ts';
import { sqliteDialect } from './sqlite.ts';
import type { Database, InstallationDb } from './tables.ts';

export interface DatabaseLocation {
  file: string;
  /** Selects PostgreSQL in place of the file. */
  url?: string | undefined;
}

function explain(error: unknown): Refusal {
  if (isRefusal(error)) return error;
  const trouble = storageRefusal(error);
  if (trouble && trouble.failure.error !== 'databaseAway') return trouble;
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
    const postgres = url ? (await import('./postgres.ts')).postgresAt(url) : undefined;
    const dialect = postgres?.dialect ?? sqliteDialect(file, thorough);
    installation = new Kysely({ dialect, plugins: [new CamelCasePlugin()] });
    await sql`select 1`.execute(installation);
    return {
      engine: url ? 'postgres' : 'sqlite',
      installation,
      openChannel: postgres?.openChannel,
    };
  } catch (error) {
    await installation?.destroy();
    throw explain(error);
  }
}

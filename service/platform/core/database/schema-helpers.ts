import {
  sql,
  type ColumnDefinitionBuilder,
  type CreateTableBuilder,
  type RawBuilder,
} from 'kysely';
import type { Database } from './tables.ts';

// The little that the two engines spell differently, so that each migration is written once.

export const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull();

export function companyTable(
  { installation }: Database,
  name: string,
): CreateTableBuilder<string, 'companyId'> {
  return installation.schema
    .createTable(name)
    .addColumn('companyId', 'text', (column) => column.notNull().references('companies.companyId'));
}

/** Text that sorts by code point on both engines. */
export function sortableText({ engine }: Database): RawBuilder<unknown> {
  return engine === 'postgres' ? sql`text collate "C"` : sql`text`;
}

export function bytes({ engine }: Database): RawBuilder<unknown> {
  return engine === 'postgres' ? sql`bytea` : sql`blob`;
}

/**
 * Tells SQLite how many rows an index gives for its first column, its first two, and so on. With
 * no statistics it takes a company for ten rows, and real ones would go stale as tables grow.
 */
export async function describeIndexes(
  database: Database,
  table: string,
  rowsPerKey: Record<string, number[]>,
): Promise<void> {
  if (database.engine === 'postgres') return;
  const rows = Object.entries(rowsPerKey).map(
    ([index, counts]) => `('${table}', '${index}', '${[counts[0], ...counts].join(' ')}')`,
  );
  await runAll(database, [
    'analyze sqlite_schema',
    `insert into sqlite_stat1 values ${rows.join()}`,
    'analyze sqlite_schema',
  ]);
}

/** A primary key that counts up by itself. */
export function countingKey({ engine }: Database): RawBuilder<unknown> {
  return engine === 'postgres'
    ? sql`bigint generated always as identity primary key`
    : sql`integer primary key`;
}

export async function runAll({ installation }: Database, statements: string[]): Promise<void> {
  for (const statement of statements) await sql.raw(statement).execute(installation);
}

/** Has the database itself refuse to change or delete the table's rows. */
export async function makeAppendOnly(database: Database, table: string): Promise<void> {
  const complaint = `'${table} is append-only'`;
  const statements =
    database.engine === 'sqlite'
      ? ['update', 'delete'].map(
          (action) => `create trigger ${table}_no_${action} before ${action} on ${table}
            begin select raise(abort, ${complaint}); end`,
        )
      : [
          `create or replace function ${table}_refuse() returns trigger language plpgsql
            as $$ begin raise exception ${complaint}; end $$`,
          `create trigger ${table}_append_only before update or delete or truncate on ${table}
            for each statement execute function ${table}_refuse()`,
        ];
  await runAll(database, statements);
}

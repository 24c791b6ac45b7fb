import { CompiledQuery, type Insertable } from 'kysely';
import type { ReadContext } from '../context.ts';
import { storedName } from './schema-keys.ts';
import { defer } from './statements.ts';
import type { CompanyTables } from './tables.ts';

/** SQLite's limit. Its search index is written out at each statement, so fewer of those cost less. */
const mostParameters = 32_766;
const mostDeferred = 16;

/**
 * Inserts rows that all have the same fields. For thousands of rows, the query builder and its
 * plugins cost several times what the database does, so this writes the statement itself.
 */
export async function insertMany<Table extends keyof CompanyTables>(
  { db, engine, companyId, wrote }: Pick<ReadContext, 'db' | 'engine' | 'companyId' | 'wrote'>,
  table: Table,
  rows: Insertable<CompanyTables[Table]>[],
  { isDeferred = false } = {},
): Promise<void> {
  const [first] = rows;
  if (!first) return;
  wrote(storedName(table));
  const fields = Object.keys(first) as (keyof typeof first & string)[];
  const columns = ['companyId', ...fields].map((field) => `"${storedName(field)}"`);

  for (let start = 0; start < rows.length;) {
    // Powers of two, so that SQLite has only a few of these large statements to prepare and keep.
    const room = Math.min(mostParameters / columns.length, rows.length - start);
    const count = engine === 'sqlite' ? 2 ** Math.floor(Math.log2(room)) : Math.floor(room);
    const batch = rows.slice(start, (start += count));
    const parameters: unknown[] = [];
    for (const row of batch) {
      parameters.push(companyId);
      for (const field of fields) parameters.push(row[field]);
    }
    const marks = (row: number): string =>
      engine === 'sqlite'
        ? `${'?,'.repeat(columns.length - 1)}?`
        : columns.map((_, column) => `$${row * columns.length + column + 1}`).join();
    const values = batch.map((_, row) => `(${marks(row)})`).join();
    const statement = `insert into "${storedName(table)}" (${columns.join()}) values ${values}`;
    const query = CompiledQuery.raw(statement, parameters);
    // Deferred writes share one statement, and so one limit on parameters.
    await (isDeferred && rows.length <= mostDeferred ? defer(db, query) : db.executeQuery(query));
  }
}

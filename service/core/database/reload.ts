// Empties a database and fills it again from rows that come in any order, inside one transaction.
import { CompiledQuery, sql } from 'kysely';
import { plainHandle, type Cell, type TableShape } from './snapshot.ts';
import type { Database } from './tables.ts';

const mostParameters = 32_766;

export async function dropTables(database: Database, names: string[]): Promise<void> {
  for (const name of names)
    await sql`drop table if exists ${sql.id(name)} cascade`.execute(plainHandle(database));
}

/** Returns the function that puts the foreign keys back, and so checks them all. */
export async function suspendForeignKeys(database: Database): Promise<() => Promise<void>> {
  const handle = plainHandle(database);
  if (database.engine === 'sqlite') {
    await sql`pragma defer_foreign_keys = on`.execute(handle);
    return () => Promise.resolve();
  }
  const { rows } = await sql<Record<'owner' | 'name' | 'definition', string>>`
    select conrelid::regclass::text as owner, conname as name, pg_get_constraintdef(oid) as definition
    from pg_constraint where contype = 'f' and connamespace = current_schema()::regnamespace`.execute(handle);
  for (const { owner, name } of rows)
    await sql`alter table ${sql.raw(owner)} drop constraint ${sql.id(name)}`.execute(handle);
  return async () => {
    for (const { owner, name, definition } of rows)
      await sql`alter table ${sql.raw(owner)} add constraint ${sql.id(name)} ${sql.raw(definition)}`.execute(handle);
  };
}

/** For the rows that a migration put there. An append-only table refuses even an idle delete. */
export async function clearTable(database: Database, { name }: TableShape): Promise<void> {
  const handle = plainHandle(database);
  const { rows } = await sql`select 1 from ${sql.id(name)} limit 1`.execute(handle);
  if (rows.length > 0) await sql`delete from ${sql.id(name)}`.execute(handle);
}

/** The rows' cells are in the order of the table's columns. */
export async function insertRows(database: Database, table: TableShape, rows: Cell[][]): Promise<void> {
  const isSqlite = database.engine === 'sqlite';
  const width = table.columns.length;
  const names = table.columns.map(({ name }) => `"${name}"`).join();
  const step = Math.floor(mostParameters / width);
  for (let start = 0; start < rows.length; start += step) {
    const batch = rows.slice(start, start + step);
    const values = batch.map(
      (row, at) => `(${row.map((_, column) => (isSqlite ? '?' : `$${at * width + column + 1}`)).join()})`,
    );
    const statement = `insert into "${table.name}" (${names})
      ${isSqlite ? '' : 'overriding system value'} values ${values.join()}`;
    await plainHandle(database).executeQuery(CompiledQuery.raw(statement, batch.flat()));
  }
}

/** Has each counting key go on from the rows that are now there, as SQLite's do by themselves. */
export async function resumeCounting(database: Database, table: TableShape): Promise<void> {
  for (const { name } of table.columns.filter(({ isCounting }) => isCounting))
    await sql`select setval(pg_get_serial_sequence(${table.name}, ${name}), max(${sql.id(name)}))
      from ${sql.id(table.name)}`.execute(plainHandle(database));
}

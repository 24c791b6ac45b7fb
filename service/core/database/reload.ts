// Fills a database from rows that come in any order.
import { CompiledQuery, sql } from 'kysely';
import { plainHandle, type Cell, type TableShape } from './snapshot.ts';
import type { Database } from './tables.ts';

const mostParameters = 32_766;

/** For PostgreSQL. A SQLite database is replaced by a new file. */
export async function dropTables(database: Database, tables: TableShape[]): Promise<void> {
  for (const { name } of tables)
    await sql`drop table ${sql.id(name)} cascade`.execute(plainHandle(database));
}

/** PostgreSQL lets only a superuser switch the checks off. Putting a key back checks every row. */
async function withoutForeignKeys(
  database: Database,
  tables: TableShape[],
  work: () => Promise<void>,
): Promise<void> {
  const handle = plainHandle(database);
  const { rows } = await sql<Record<'owner' | 'name' | 'definition', string>>`
    select relname as owner, conname as name, pg_get_constraintdef(k.oid) as definition
    from pg_constraint k join pg_class t on t.oid = conrelid
    where contype = 'f' and pg_table_is_visible(t.oid)
      and relname = any(${tables.map(({ name }) => name)})`.execute(handle);
  for (const { owner, name } of rows)
    await sql`alter table ${sql.id(owner)} drop constraint ${sql.id(name)}`.execute(handle);
  await work();
  for (const { owner, name, definition } of rows)
    await sql`alter table ${sql.id(owner)}
      add constraint ${sql.id(name)} ${sql.raw(definition)}`.execute(handle);
}

interface Reloading {
  /** Makes the tables, and gives those that are to be filled. */
  build: (database: Database) => Promise<TableShape[]>;
  /** Foreign keys are not checked until it is done. */
  fill: (database: Database, tables: TableShape[]) => Promise<void>;
  finish: (database: Database) => Promise<void>;
}

/**
 * One transaction on PostgreSQL. SQLite cannot switch its checks within one, and deferring them takes
 * quadratic time, so give it a file that nothing uses until this has succeeded.
 */
export async function reload(
  { engine, installation }: Database,
  { build, fill, finish }: Reloading,
): Promise<void> {
  const atOnce = (work: (database: Database) => Promise<void>): Promise<void> =>
    installation
      .transaction()
      .execute((transaction) => work({ engine, installation: transaction }));
  const refill = async (database: Database, tables: TableShape[]): Promise<void> => {
    for (const table of tables) await clearTable(database, table);
    await fill(database, tables);
    for (const table of tables) await resumeCounting(database, table);
  };

  if (engine === 'postgres')
    return atOnce(async (database) => {
      const tables = await build(database);
      await withoutForeignKeys(database, tables, () => refill(database, tables));
      await finish(database);
    });

  await sql`pragma foreign_keys = off`.execute(installation);
  await atOnce(async (database) => refill(database, await build(database)));
  await sql`pragma foreign_keys = on`.execute(installation);
  const orphan = await sql<{
    table: string;
  }>`select * from pragma_foreign_key_check limit 1`.execute(installation);
  if (orphan.rows[0])
    throw new Error(`A row of ${orphan.rows[0].table} refers to one that is missing.`);
  await atOnce(finish);
}

/** For the rows that a migration put there. An append-only table refuses even an idle delete. */
async function clearTable(database: Database, { name }: TableShape): Promise<void> {
  const handle = plainHandle(database);
  const { rows } = await sql`select 1 from ${sql.id(name)} limit 1`.execute(handle);
  if (rows.length > 0) await sql`delete from ${sql.id(name)}`.execute(handle);
}

/** The rows' cells are in the order of the table's columns. */
export async function insertRows(
  database: Database,
  table: TableShape,
  rows: Cell[][],
): Promise<void> {
  const isSqlite = database.engine === 'sqlite';
  const width = table.columns.length;
  const names = table.columns.map(({ name }) => `"${name}"`).join();
  const step = Math.floor(mostParameters / width);
  for (let start = 0; start < rows.length; start += step) {
    const batch = rows.slice(start, start + step);
    const values = batch.map(
      (row, at) =>
        `(${row.map((_, column) => (isSqlite ? '?' : `$${at * width + column + 1}`)).join()})`,
    );
    const statement = `insert into "${table.name}" (${names})
      ${isSqlite ? '' : 'overriding system value'} values ${values.join()}`;
    await plainHandle(database).executeQuery(CompiledQuery.raw(statement, batch.flat()));
  }
}

/** Has each counting key go on from the rows that are now there, as SQLite's do by themselves. */
async function resumeCounting(database: Database, table: TableShape): Promise<void> {
  for (const { name } of table.columns.filter(({ isCounting }) => isCounting))
    await sql`select setval(pg_get_serial_sequence(${table.name}, ${name}), max(${sql.id(name)}))
      from ${sql.id(table.name)}`.execute(plainHandle(database));
}

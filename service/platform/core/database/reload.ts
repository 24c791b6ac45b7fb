// Fills a database from rows that come in any order.
import { CompiledQuery, sql, type RawBuilder } from 'kysely';
import { plainHandle, type Cell, type TableShape } from './snapshot.ts';
import type { Database } from './tables.ts';

const mostParameters = 32_766;

/** For PostgreSQL. A SQLite database is replaced by a new file. */
export async function dropTables(database: Database, tables: TableShape[]): Promise<void> {
  const names = tables.map(({ name }) => sql.id(name));
  if (names.length > 0)
    await sql`drop table ${sql.join(names)} cascade`.execute(plainHandle(database));
}

/** PostgreSQL lets only a superuser switch the checks off. Putting a key back checks every row. */
async function withoutForeignKeys<Value>(
  database: Database,
  tables: TableShape[],
  work: () => Promise<Value>,
): Promise<Value> {
  const handle = plainHandle(database);
  const { rows } = await sql<Record<'owner' | 'name' | 'definition', string>>`
    select relname as owner, conname as name, pg_get_constraintdef(k.oid) as definition
    from pg_constraint k join pg_class t on t.oid = conrelid
    where contype = 'f' and pg_table_is_visible(t.oid)
      and relname = any(${tables.map(({ name }) => name)})`.execute(handle);
  async function alterEach(change: (key: (typeof rows)[number]) => RawBuilder<unknown>) {
    for (const [table, keys] of Map.groupBy(rows, ({ owner }) => owner))
      await sql`alter table ${sql.id(table)} ${sql.join(keys.map(change))}`.execute(handle);
  }
  await alterEach(({ name }) => sql`drop constraint ${sql.id(name)}`);
  const value = await work();
  await alterEach(
    ({ name, definition }) => sql`add constraint ${sql.id(name)} ${sql.raw(definition)}`,
  );
  return value;
}

export interface Rebuilding {
  /** Runs a step that succeeds whole or not at all. */
  step: <Value>(work: (database: Database) => Promise<Value>) => Promise<Value>;
  /** The same, with the tables' foreign keys checked only once it is done. */
  uncheckedStep: <Value>(
    tables: TableShape[],
    work: (database: Database) => Promise<Value>,
  ) => Promise<Value>;
}

/**
 * One transaction on PostgreSQL. SQLite cannot switch its checks within one, and deferring them takes
 * quadratic time, so give it a file that nothing uses until this has succeeded.
 */
export function rebuild<Value>(
  { engine, installation }: Database,
  work: (steps: Rebuilding) => Promise<Value>,
): Promise<Value> {
  const step: Rebuilding['step'] = (part) =>
    installation
      .transaction()
      .execute((transaction) => part({ engine, installation: transaction }));
  if (engine === 'postgres')
    return step((database) =>
      work({
        step: (part) => part(database),
        uncheckedStep: (tables, part) => withoutForeignKeys(database, tables, () => part(database)),
      }),
    );

  return withoutLog(installation, () =>
    work({
      step,
      async uncheckedStep(_, part) {
        await sql`pragma foreign_keys = off`.execute(installation);
        const value = await step(part).finally(() =>
          sql`pragma foreign_keys = on`.execute(installation),
        );
        const { rows } = await sql<{ table: string }>`pragma main.foreign_key_check`.execute(
          installation,
        );
        if (rows[0]) throw new Error(`A row of ${rows[0].table} refers to one that is missing.`);
        return value;
      },
    }),
  );
}

/** Through the write-ahead log, each page of a new file would be written twice, and looked up in it. */
async function withoutLog<Value>(
  installation: Database['installation'],
  work: () => Promise<Value>,
): Promise<Value> {
  await sql`pragma main.journal_mode = memory`.execute(installation);
  await sql`pragma main.cache_size = -96000`.execute(installation);
  const value = await work();
  await sql`pragma main.journal_mode = wal`.execute(installation);
  return value;
}

/** Has `fill` put the tables' rows in place of any that are there. */
export async function refill<Value>(
  database: Database,
  tables: TableShape[],
  fill: () => Promise<Value>,
): Promise<Value> {
  for (const table of tables) await clearTable(database, table);
  const value = await fill();
  for (const table of tables) await resumeCounting(database, table);
  return value;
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

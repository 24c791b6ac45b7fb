// Reads every table as it stood at one moment, by the database's own names, whatever its schema.
import Sqlite from 'better-sqlite3';
import { CamelCasePlugin, Kysely, sql, SqliteDialect } from 'kysely';
import { connect, type DatabaseLocation } from './connect.ts';
import { applyMigrations, pendingMigrations, type Migration } from './migrate.ts';
import type { Database, InstallationDb } from './tables.ts';

export type Cell = string | number | Uint8Array | null;

export interface TableShape {
  name: string;
  columns: { name: string; isBytes: boolean; isCounting: boolean }[];
}

/** With no translation of names, for work that spans all tables. */
export const plainHandle = ({ installation }: Database): Kysely<unknown> =>
  installation.withoutPlugins() as Kysely<unknown>;

/** Search indexes are left out, since they fill by themselves. */
export async function listTables(database: Database): Promise<TableShape[]> {
  const query =
    database.engine === 'sqlite'
      ? sql`select t.name as owner, c.name, c.type, 'NO' as counts
          from pragma_table_list t, pragma_table_info(t.name) c
          where t.schema = 'main' and t.type = 'table' and t.name not like 'sqlite%'
          order by t.name, c.cid`
      : sql`select relname as owner, attname as name, atttypid::regtype::text as type,
            case when attidentity = '' then 'NO' else 'YES' end as counts
          from pg_class t join pg_attribute on attrelid = t.oid
          where relnamespace = (select oid from pg_namespace where nspname = current_schema())
            and relkind = 'r' and attnum > 0 and not attisdropped
          order by relname, attnum`;
  const { rows } = await query
    .$castTo<Record<'owner' | 'name' | 'type' | 'counts', string>>()
    .execute(plainHandle(database));
  return [...Map.groupBy(rows, ({ owner }) => owner)].map(([table, columns]) => ({
    name: table,
    columns: columns.map(({ name, type, counts }) => ({
      name,
      isBytes: /^(blob|bytea)$/i.test(type),
      isCounting: counts === 'YES',
    })),
  }));
}

/** Tries the migrations out on an empty database, to see what they make. */
export async function inTrialDatabase<Value>(
  migrations: Migration[],
  read: (database: Database) => Promise<Value>,
): Promise<Value> {
  const installation: InstallationDb = new Kysely({
    dialect: new SqliteDialect({ database: new Sqlite(':memory:') }),
    plugins: [new CamelCasePlugin()],
  });
  try {
    await applyMigrations({ engine: 'sqlite', installation }, migrations);
    return await read({ engine: 'sqlite', installation });
  } finally {
    await installation.destroy();
  }
}

/** A trial keeps the thread busy for a tenth of a second. */
const tablesMadeBy = new Map<string, TableShape[]>();

/**
 * The tables that migrations made. A PostgreSQL schema may hold other people's too, so there the
 * migrations are tried out in memory, to see which names are theirs.
 */
export async function ownTables(
  database: Database,
  migrations: Migration[],
): Promise<TableShape[]> {
  const pending = await pendingMigrations(database, migrations);
  if (pending.length === migrations.length) return [];
  const tables = await listTables(database);
  if (database.engine === 'sqlite') return tables;
  const applied = migrations.filter((migration) => !pending.includes(migration));
  const key = applied.map(({ name }) => name).join();
  const made = tablesMadeBy.get(key) ?? (await inTrialDatabase(applied, listTables));
  tablesMadeBy.set(key, made);
  return tables.filter(({ name }) => made.some((own) => own.name === name));
}

export async function countRows(database: Database, { name }: TableShape): Promise<number> {
  const query = sql<{ count: number }>`select count(*) as count from ${sql.id(name)}`;
  return (await query.execute(plainHandle(database))).rows[0]?.count ?? 0;
}

type Row = Record<string, Cell>;

/** Gives the next rows at each call, and none at the end. */
type Reader = (count: number) => Promise<Row[]>;

function sqliteReader(handle: Kysely<unknown>, table: string): Reader {
  let after = Number.MIN_SAFE_INTEGER;
  return async (count) => {
    const { rows } = await sql<Row>`select rowid as row_place, * from ${sql.id(table)}
      where rowid > ${after} order by rowid limit ${count}`.execute(handle);
    after = Number(rows.at(-1)?.row_place);
    return rows;
  };
}

async function postgresReader(handle: Kysely<unknown>, table: string): Promise<Reader> {
  const cursor = sql.id(`${table}_rows`);
  await sql`declare ${cursor} cursor for select * from ${sql.id(table)}`.execute(handle);
  return async (count) =>
    (await sql<Row>`fetch ${sql.lit(count)} from ${cursor}`.execute(handle)).rows;
}

const batch = { mostRows: 500, usualLength: 1024 * 1024 };

const lengthOf = (cell: Cell): number =>
  cell === null || typeof cell === 'number' ? 8 : cell.length;

/** A row can be a picture or a part of a file, so each batch is sized by the rows before it. */
export async function* rowsOf(database: Database, table: TableShape): AsyncGenerator<Cell[][]> {
  const open = database.engine === 'sqlite' ? sqliteReader : postgresReader;
  const read = await open(plainHandle(database), table.name);
  for (let count = 8; ;) {
    const rows = (await read(count)).map((row) =>
      table.columns.map(({ name }) => row[name] ?? null),
    );
    if (rows.length === 0) return;
    yield rows;
    let length = 0;
    for (const row of rows) for (const cell of row) length += lengthOf(cell);
    count = Math.min(Math.ceil((count * batch.usualLength) / length), count * 2, batch.mostRows);
  }
}

export async function withConnection<Value>(
  location: DatabaseLocation,
  work: (database: Database) => Promise<Value>,
): Promise<Value> {
  const database = await connect(location);
  return work(database).finally(() => database.installation.destroy());
}

/** On a connection of its own, which holds up no writer on either engine. */
export function inSnapshot<Value>(
  location: DatabaseLocation,
  work: (snapshot: Database) => Promise<Value>,
): Promise<Value> {
  return withConnection(location, ({ engine, installation }) =>
    installation.connection().execute(async (connection) => {
      const begin =
        engine === 'sqlite' ? sql`begin` : sql`begin isolation level repeatable read read only`;
      await begin.execute(connection);
      return work({ engine, installation: connection });
    }),
  );
}

// Reads every table as it stood at one moment, by the database's own names, whatever its schema.
import { sql, type Kysely } from 'kysely';
import { connect, type DatabaseLocation } from './connect.ts';
import type { Database } from './tables.ts';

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
      : sql`select table_name as owner, column_name as name, data_type as type, is_identity as counts
          from information_schema.columns join information_schema.tables using (table_schema, table_name)
          where table_schema = current_schema() and table_type = 'BASE TABLE'
          order by table_name, ordinal_position`;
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

type Row = Record<string, Cell>;

async function* sqliteRows(handle: Kysely<unknown>, table: string, size: number) {
  for (let after = Number.MIN_SAFE_INTEGER; ; ) {
    const { rows } = await sql<Row>`select rowid as row_place, * from ${sql.id(table)}
      where rowid > ${after} order by rowid limit ${size}`.execute(handle);
    if (rows.length === 0) return;
    yield rows;
    after = Number(rows.at(-1)?.row_place);
  }
}

async function* postgresRows(handle: Kysely<unknown>, table: string, size: number) {
  await sql`declare snapshot_rows cursor for select * from ${sql.id(table)}`.execute(handle);
  for (;;) {
    const { rows } = await sql<Row>`fetch ${sql.lit(size)} from snapshot_rows`.execute(handle);
    if (rows.length === 0) break;
    yield rows;
  }
  await sql`close snapshot_rows`.execute(handle);
}

export async function* rowsOf(database: Database, table: TableShape): AsyncGenerator<Cell[][]> {
  // A row of bytes can be a whole part of a file.
  const size = table.columns.some(({ isBytes }) => isBytes) ? 10 : 500;
  const read = database.engine === 'sqlite' ? sqliteRows : postgresRows;
  for await (const rows of read(plainHandle(database), table.name, size))
    yield rows.map((row) => table.columns.map(({ name }) => row[name] ?? null));
}

/** On a connection of its own, which holds up no writer on either engine. */
export async function inSnapshot<Value>(
  location: DatabaseLocation,
  work: (snapshot: Database) => Promise<Value>,
): Promise<Value> {
  const { engine, installation } = await connect(location);
  const begin = engine === 'sqlite' ? sql`begin` : sql`begin isolation level repeatable read read only`;
  try {
    return await installation.connection().execute(async (connection) => {
      await begin.execute(connection);
      return work({ engine, installation: connection });
    });
  } finally {
    await installation.destroy();
  }
}

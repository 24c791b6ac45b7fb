import {
  sql,
  type Expression,
  type Insertable,
  type OperandExpression,
  type SelectQueryBuilder,
  type Simplify,
  type SqlBool,
} from 'kysely';
import { refusal, type ErrorName } from '#contract/platform/core';
import { giveWay } from '../turns.ts';
import type { CompanyDb, CompanyTables, Engine } from './tables.ts';

export async function countOf<Tables, Table extends keyof Tables>(
  query: SelectQueryBuilder<Tables, Table, unknown>,
): Promise<number> {
  const counting = query.select(sql<number>`count(*)`.as('count'));
  return ((await counting.executeTakeFirstOrThrow()) as { count: number }).count;
}

/** The `position` of each row, in the query's order. As one text, since 100,000 rows would hold up everyone. */
export async function positionsIn(
  { db, engine }: { db: CompanyDb; engine: Engine },
  query: OperandExpression<number>,
): Promise<number[]> {
  const list = sql.raw(engine === 'sqlite' ? 'json_group_array' : 'json_agg');
  const { rows } = await sql<{
    list: string | null;
  }>`select cast(${list}(position) as text) as list from ${query} as found`.execute(db);
  return JSON.parse(rows[0]?.list ?? '[]') as number[];
}

/** `in`, with the list as one parameter: its length then has no limit, and the statement is reused. */
export function isAmong(
  { engine }: { engine: Engine },
  column: string,
  values: readonly (string | number)[],
): Expression<SqlBool> {
  return engine === 'sqlite'
    ? sql<SqlBool>`${sql.ref(column)} in (select value from json_each(${JSON.stringify(values)}))`
    : sql<SqlBool>`${sql.ref(column)} = any(${values})`;
}

/** SQLite would otherwise leave the rows' bytes in its file. PostgreSQL has no such switch. */
export async function deleteWithoutTrace(
  { db, engine }: { db: CompanyDb; engine: Engine },
  deletion: { execute(): Promise<unknown> },
): Promise<void> {
  if (engine === 'sqlite') await sql`pragma secure_delete = on`.execute(db);
  await deletion.execute();
  if (engine === 'sqlite') await sql`pragma secure_delete = off`.execute(db);
}

/** Adds the row, or changes the one that has the same key. */
export async function upsert<Table extends keyof CompanyTables>(
  db: CompanyDb,
  table: Table,
  key: (keyof CompanyTables[Table] & string)[],
  row: Insertable<CompanyTables[Table]>,
): Promise<void> {
  const insert = db.insertInto(table).values(row);
  await insert.onConflict((conflict) => conflict.columns(key).doUpdateSet(row)).execute();
}

type Paging = Record<'page' | 'pageSize', number>;

/** One page of a query that has an order. */
export function rowsOnPage<Tables, Table extends keyof Tables, Row>(
  query: SelectQueryBuilder<Tables, Table, Row>,
  { page, pageSize }: Paging,
): Promise<Simplify<Row>[]> {
  const skipped = (page - 1) * pageSize;
  return query.limit(pageSize).offset(skipped).execute();
}

/**
 * Every row of a query, in runs. `after` gives the query for what follows a row, in order, since an
 * offset would read again all that came before. Rows that are added meanwhile shift no others.
 */
export async function* inRunsOf<Tables, Table extends keyof Tables, Row>(
  length: number,
  after: (last: Simplify<Row> | undefined) => SelectQueryBuilder<Tables, Table, Row>,
): AsyncGenerator<Simplify<Row>[]> {
  for (let last: Simplify<Row> | undefined; ; await giveWay()) {
    const run = await after(last).limit(length).execute();
    if (run.length > 0) yield run;
    if (run.length < length) return;
    last = run.at(-1);
  }
}

/** One page of a list that is short enough to be read whole. */
export function pageOf<Row>(
  rows: Row[],
  { page, pageSize }: Paging,
): { rows: Row[]; total: number } {
  return { rows: rows.slice((page - 1) * pageSize, page * pageSize), total: rows.length };
}

/** The rows with these ids, once each and in their order. It throws if one is not among `all`. */
export async function rowsWithIds<Tables, Table extends keyof Tables, Row extends { id: string }>(
  context: { engine: Engine },
  all: SelectQueryBuilder<Tables, Table, Row>,
  ids: readonly string[],
  missing: ErrorName,
): Promise<Row[]> {
  const found = await all.where(isAmong(context, 'id', ids)).execute();
  const byId = new Map(found.map((row) => [row.id, row]));
  return [...new Set(ids)].map((id) => {
    const row = byId.get(id);
    if (!row) throw refusal(missing);
    return row;
  });
}

import { sql, type Expression, type SelectQueryBuilder, type SqlBool } from 'kysely';
import type { Engine } from './tables.ts';

export async function countOf<Tables, Table extends keyof Tables>(
  query: SelectQueryBuilder<Tables, Table, unknown>,
): Promise<number> {
  const counting = query.select(sql<number>`count(*)`.as('count'));
  return ((await counting.executeTakeFirstOrThrow()) as { count: number }).count;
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

/** One page of a list that is short enough to be read whole. */
export function pageOf<Row>(
  rows: Row[],
  { page, pageSize }: { page: number; pageSize: number },
): { rows: Row[]; total: number } {
  return { rows: rows.slice((page - 1) * pageSize, page * pageSize), total: rows.length };
}

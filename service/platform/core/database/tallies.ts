// Reads the counts that the database keeps, which cost the same in a company of any size.
import { hours } from '../time.ts';
import { isAmong } from './queries.ts';
import type { CompanyDb, Engine } from './tables.ts';

interface Reading {
  db: CompanyDb;
  engine: Engine;
}

/** The parts of a key, and what has been counted under it. */
export interface Tallied {
  key: string[];
  amount: number;
}

const tallyNamed = ({ db }: Reading, name: string) =>
  db.selectFrom('tallies').where('name', '=', name);

async function rowsIn(query: ReturnType<typeof tallyNamed>): Promise<Tallied[]> {
  const rows = await query.select(['key', 'amount']).where('amount', '!=', 0).execute();
  return rows.map(({ key, amount }) => ({ key: key.split(' '), amount }));
}

/** A key may come more than once, so add the rows up with `sumOf`. */
export function readTally(context: Reading, name: string, keys?: string[]): Promise<Tallied[]> {
  const all = tallyNamed(context, name);
  return rowsIn(keys ? all.where(isAmong(context, 'key', keys)) : all);
}

export const sumOf = (rows: Tallied[], fits: (key: string[]) => unknown = () => true): number =>
  rows.reduce((sum, { key, amount }) => (fits(key) ? sum + amount : sum), 0);

/** What a tally by the hour adds to the hour's number, so that its keys sort as text. */
export const firstHourKey = 10_000_000;

const hour = hours(1);
const keyOfHour = (time: number): string => String(firstHourKey + Math.floor(time / hour));

/**
 * The sum of a tally by the hour, with both ends included. `between` adds up the rows themselves. It
 * is asked only for what the first and the last hour hold outside the span.
 */
export async function sumOverTime(
  context: Reading,
  name: string,
  { start, end }: { start?: number | undefined; end?: number | undefined },
  between: (start: number, end: number) => Promise<number>,
): Promise<number> {
  if ((end ?? Infinity) < Math.max(start ?? 0, 0)) return 0;
  let [query, outside] = [tallyNamed(context, name), 0];
  if (start !== undefined && start > 0) {
    query = query.where('key', '>=', keyOfHour(start));
    if (start % hour > 0) outside += await between(start - (start % hour), start - 1);
  }
  if (end !== undefined) {
    query = query.where('key', '<=', keyOfHour(end));
    if ((end + 1) % hour > 0) outside += await between(end + 1, end - (end % hour) + hour - 1);
  }
  const { sum } = await query
    .select(({ fn }) => fn.sum<number | string | null>('amount').as('sum'))
    .executeTakeFirstOrThrow();
  return Number(sum) - outside;
}

// What the lists need to know of every prescriber. Working it out for thousands takes a tenth of a
// second, so it is kept, and worked out again for those whose stamp has changed.
import QuickLRU from 'quick-lru';
import { joinDeaNumber, type PrescriberState } from '#contract/epcs';
import { userStatus } from '#contract/people/users';
import { searchWords } from '#contract/platform/core';
import { giveWay, searchText, type ReadContext } from '#service/platform/core';
import { byName, readRoster, type Entry } from './prescriber.ts';
import {
  circumstancesOf,
  isProofed,
  isWitnessed,
  signingName,
  stateOf,
  type Circumstances,
} from './standing.ts';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** Triggers give a prescriber a new random one whenever their record or their account changes. */
    rosterStamps: { userId: string; stamp: number };
  }
}

export interface Summary {
  userId: string;
  stamp: number;
  sortKey: string;
  searchText: string;
  state: PrescriberState;
  waitsInLine: boolean;
  hasEmrId: boolean;
  hasBeenChecked: boolean;
  /** A lock ends with no change to any row. */
  holdsUntil: number;
}

interface Overview {
  circumstances: string;
  sumOfStamps: number;
  madeAt: number;
  holdsUntil: number;
  summaries: readonly Summary[];
}

const kept = new QuickLRU<string, Overview>({ maxSize: 10 });

function summarise(entry: Entry, around: Circumstances, stamp: number): Summary {
  const { user, details } = entry;
  const numbers = [details.npi, details.emrId, ...details.registrations.map(joinDeaNumber)];
  const lockEnd = user.lockedUntil ?? 0;
  return {
    ...{ userId: user.id, stamp, sortKey: user.sortKey },
    searchText: searchText([signingName(entry), user.userName, ...numbers]),
    state: stateOf(entry, around),
    waitsInLine:
      user.status === userStatus.active && !(isWitnessed(entry, around) && isProofed(entry)),
    hasEmrId: Boolean(details.emrId),
    hasBeenChecked: entry.lastCheckAt !== null,
    holdsUntil: lockEnd > around.now ? lockEnd : Infinity,
  };
}

/** The stamps are read first. A change that comes after that is then noticed by the next call. */
async function renew(
  context: ReadContext,
  around: Circumstances,
  earlier: readonly Summary[],
): Promise<Omit<Overview, 'circumstances'>> {
  const rows = await context.db.selectFrom('rosterStamps').select(['userId', 'stamp']).execute();
  const stale = new Map(rows.map(({ userId, stamp }) => [userId, stamp]));
  const summaries = earlier.filter(
    ({ userId, stamp, holdsUntil }) =>
      stale.get(userId) === stamp && around.now < holdsUntil && stale.delete(userId),
  );
  for (const entry of await readRoster(context, [...stale.keys()])) {
    summaries.push(summarise(entry, around, stale.get(entry.user.id) ?? 0));
    await giveWay();
  }
  return {
    sumOfStamps: rows.reduce((sum, { stamp }) => sum + stamp, 0),
    madeAt: around.now,
    holdsUntil: Math.min(...summaries.map(({ holdsUntil }) => holdsUntil)),
    summaries: summaries.sort(byName),
  };
}

/** By name, and only those who have every word of the search. */
export async function rosterOverview(context: ReadContext, search = ''): Promise<Summary[]> {
  const around = await circumstancesOf(context);
  const { now, ...rest } = around;
  const circumstances = JSON.stringify(rest);
  const { sum } = await context.db
    .selectFrom('rosterStamps')
    .select(({ fn }) => fn.sum<number | string | null>('stamp').as('sum'))
    .executeTakeFirstOrThrow();

  let overview = kept.get(context.companyId);
  if (overview?.circumstances !== circumstances || now < overview.madeAt) overview = undefined;
  if (overview?.sumOfStamps !== Number(sum) || now >= overview.holdsUntil) {
    overview = { circumstances, ...(await renew(context, around, overview?.summaries ?? [])) };
    kept.set(context.companyId, overview);
  }
  const words = searchWords(search);
  return overview.summaries.filter((one) => words.every((word) => one.searchText.includes(word)));
}

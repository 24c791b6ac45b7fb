// Where an answer comes from, as the limits on guessing tell places apart.
import QuickLRU from 'quick-lru';
import { message } from '#contract/platform/core';
import { freshSigningKey, stationWithKey } from '#service/people/stations';
import type { UserRow } from '#service/people/users';
import {
  allRows,
  days,
  defer,
  dropOlder,
  hours,
  lookup,
  lookupInAnyCompany,
  minutes,
  networkOf,
  personLookup,
  type CallerRecogniser,
  type ReadContext,
  type TaskRun,
  type WriteContext,
} from '#service/platform/core';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** Where each person has signed in from. */
    familiarPlaces: { userId: string; network: string; seenAt: number };
  }
}

/** Longer than a holiday. */
const familiarFor = days(90);

/** What one person's wrong answers are counted under. */
export interface Source {
  source: string;
  sourceName: string;
}

export const openSession: Source = {
  source: 'session',
  sourceName: message('guessSources', 'session'),
};

export interface Origin extends Source {
  /** What everyone's failures are counted under: the approved station, or else the address. */
  origin: string;
  /** It is an approved station, or this person has signed in from it before. */
  belongs: boolean;
}

const placesOf = personLookup(
  (db, userId) =>
    db.selectFrom('familiarPlaces').select(['network', 'seenAt']).where('userId', '=', userId),
  allRows,
);

async function lastSeenAt(context: ReadContext, network: string, userId = ''): Promise<number> {
  const places = await placesOf(context, userId);
  return places.find((place) => place.network === network)?.seenAt ?? -Infinity;
}

export async function isFamiliar(
  context: ReadContext,
  network: string,
  user: UserRow | undefined,
): Promise<boolean> {
  return (await lastSeenAt(context, network, user?.id)) > context.now - familiarFor;
}

/** Somebody of the company has signed in from it. */
export const isSite = lookup(
  (db, network, ago) =>
    db
      .selectFrom('familiarPlaces')
      .select('userId')
      .where('network', '=', network)
      .where('seenAt', '>', ago(familiarFor))
      .limit(1),
  (rows) => rows.length > 0,
);

export async function originOf(
  context: ReadContext,
  address: string,
  user: UserRow | undefined,
): Promise<Origin> {
  const key = context.station && freshSigningKey(context.request, context.now);
  if (context.station && key && (await stationWithKey(context, key))?.status === 'approved') {
    const sourceName = message('guessSources', 'station');
    return { origin: context.station, belongs: true, source: 'station', sourceName };
  }

  const origin = networkOf(address);
  const belongs = await isFamiliar(context, origin, user);
  const sourceName = message('guessSources', belongs ? 'familiar' : 'elsewhere', { origin });
  return { origin, belongs, source: belongs ? `place:${origin}` : 'elsewhere', sourceName };
}

export async function noteFamiliar(
  context: WriteContext,
  user: UserRow,
  address: string,
): Promise<void> {
  const [{ db, now: seenAt }, network] = [context, networkOf(address)];
  if ((await lastSeenAt(context, network, user.id)) >= seenAt - hours(24)) return;
  const noting = db
    .insertInto('familiarPlaces')
    .values({ userId: user.id, network, seenAt })
    .onConflict((conflict) => conflict.columns(['userId', 'network']).doUpdateSet({ seenAt }));
  await defer(db, noting);
}

export const dropOldPlaces = (run: TaskRun): Promise<void> =>
  dropOlder(run, 'familiarPlaces', 'seenAt', familiarFor);

const approvedWithKey = lookupInAnyCompany((db, publicKey) =>
  db
    .selectFrom('stations')
    .select(['companyId', 'id', 'name'])
    .where((row) => row.and({ publicKey, status: 'approved' })),
);

export const approvedStations: CallerRecogniser = async (runtime, request) => {
  const key = freshSigningKey(request, runtime.clock());
  return key ? (await approvedWithKey(runtime, key))[0] : undefined;
};

const sitesAt = lookupInAnyCompany((db, network) =>
  db
    .selectFrom('familiarPlaces')
    .select(['companyId', 'network as id', 'network as name'])
    .where('network', '=', network)
    .limit(1),
);

/** A site is remembered for a minute, since at a shift change every call from it comes here. */
export function knownSites(): CallerRecogniser {
  const known = new QuickLRU<string, Awaited<ReturnType<CallerRecogniser>>>({
    maxSize: 1000,
    maxAge: minutes(1),
  });
  return async (runtime, { sourceIp }) => {
    const network = networkOf(sourceIp);
    if (!known.get(network)) known.set(network, (await sitesAt(runtime, network))[0]);
    return known.get(network);
  };
}

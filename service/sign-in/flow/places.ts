// Where an answer comes from, as the limits on guessing tell places apart.
import { message } from '#contract/platform/core';
import { freshSigningKey, stationWithKey } from '#service/people/stations';
import type { UserRow } from '#service/people/users';
import {
  days,
  hours,
  networkOf,
  type CallerRecogniser,
  type ReadContext,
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

const familiarPlaces = ({ db, now }: ReadContext, network: string) =>
  db
    .selectFrom('familiarPlaces')
    .select('userId')
    .where('network', '=', network)
    .where('seenAt', '>', now - familiarFor)
    .limit(1);

export async function isFamiliar(
  context: ReadContext,
  network: string,
  user: UserRow | undefined,
): Promise<boolean> {
  const own = familiarPlaces(context, network).where('userId', '=', user?.id ?? '');
  return (await own.executeTakeFirst()) !== undefined;
}

/** Somebody of the company has signed in from it. */
export async function isSite(context: ReadContext, network: string): Promise<boolean> {
  return (await familiarPlaces(context, network).executeTakeFirst()) !== undefined;
}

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
  { db, now }: WriteContext,
  user: UserRow,
  address: string,
): Promise<void> {
  await db
    .insertInto('familiarPlaces')
    .values({ userId: user.id, network: networkOf(address), seenAt: now })
    .onConflict((conflict) =>
      conflict
        .columns(['userId', 'network'])
        .doUpdateSet({ seenAt: now })
        .where('familiarPlaces.seenAt', '<', now - hours(24)),
    )
    .execute();
}

export async function dropOldPlaces({ db, now }: WriteContext): Promise<void> {
  await db
    .deleteFrom('familiarPlaces')
    .where('seenAt', '<', now - familiarFor)
    .execute();
}

export const approvedStations: CallerRecogniser = ({ installation, clock }, request) =>
  installation
    .selectFrom('stations')
    .select(['companyId', 'id', 'name'])
    .where('publicKey', '=', freshSigningKey(request, clock()) ?? '')
    .where('status', '=', 'approved')
    .executeTakeFirst();

export const sites: CallerRecogniser = ({ installation }, { sourceIp }) =>
  installation
    .selectFrom('familiarPlaces')
    .select(['companyId', 'network as id', 'network as name'])
    .where('network', '=', networkOf(sourceIp))
    .limit(1)
    .executeTakeFirst();

// A pause protects one account. This slows one guess at each of many, from an address that a ward may share.
import { sql } from 'kysely';
import { setTimeout as pause } from 'node:timers/promises';
import { refusal, type Refusal } from '#contract/platform/core';
import type { UserRow } from '#service/people/users';
import {
  defer,
  dropOlder,
  inSteps,
  lookup,
  minutes,
  upsert,
  type CompanyDb,
  type ReadContext,
  type ScheduledTask,
  type WriteContext,
} from '#service/platform/core';
import { dropOldPlaces, isSite, type Origin } from './places.ts';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** `target` is a person's id, or the digest of what was given and is nobody's. */
    failedTries: { origin: string; target: string; count: number; lastAt: number };
  }
}

const span = minutes(15);
const limits = {
  /** From here on every try waits. */
  failures: 100,
  /** From here on strangers are refused. A ward mistypes its own names, and a spray tries others too. */
  weight: 300,
  weightOfUnknownName: 3,
  /** Somebody new at one of the company's own addresses is more likely to belong there. */
  weightAtSite: 600,
  /** So that one script with an old password is not taken for a spray. */
  perTarget: 10,
  unknownBadges: 20,
};
const waitMs = 500;
const unknownMark = '?';
/** Past the limit, one stranger's try is still judged in this time: the same 100 in 15 minutes. */
const pace = span / limits.failures;

/** Those from a time when the clock was ahead are left out, or they would count for as long again. */
const recentTries = (db: CompanyDb, origin: string, ago: (ms: number) => number) =>
  db
    .selectFrom('failedTries')
    .where('origin', '=', origin)
    .where('lastAt', '>', ago(span))
    .where('lastAt', '<=', ago(-minutes(1)));

const most = sql.lit(limits.perTarget);
const counted = sql`case when count < ${most} then count else ${most} end`;

export const failuresFrom = lookup(
  (db, origin, ago) =>
    recentTries(db, origin, ago).select([
      sql<number | null>`sum(${counted})`.as('failures'),
      sql<number | null>`sum(${counted}) filter (where substr(target, 1, 1) = ${unknownMark})`.as(
        'unknown',
      ),
      sql<number | null>`max(last_at)`.as('lastAt'),
      sql<number | null>`sum(count)`.as('tries'),
    ]),
  ([sums]) => ({
    failures: sums?.failures ?? 0,
    weight: (sums?.failures ?? 0) + (sums?.unknown ?? 0) * (limits.weightOfUnknownName - 1),
    lastAt: sums?.lastAt ?? 0,
    tries: sums?.tries ?? 0,
  }),
);

/** So that tries at different people that arrive together are counted one by one. */
const lockOrigin = (context: WriteContext, origin: string): Promise<void> =>
  context.lockAlso(`${context.companyId} tries from ${origin}`);

export async function isSlowed(context: ReadContext, origin: string): Promise<boolean> {
  return (await failuresFrom(context, origin)).failures >= limits.failures;
}

/** What a stranger is told now, if they are refused. */
export async function refusalOfStrangers(
  context: ReadContext,
  origin: string,
): Promise<Refusal | undefined> {
  const { weight, lastAt } = await failuresFrom(context, origin);
  const left = lastAt + pace - context.now;
  if (weight < limits.weight || left <= 0) return undefined;
  if (weight < limits.weightAtSite && (await isSite(context, origin))) return undefined;
  return refusal('tooManyGuesses', { seconds: Math.ceil(left / 1000) });
}

/** `target` is whom the try is for. */
type Try = Pick<Origin, 'origin' | 'belongs'> & { target?: string };

async function failuresOf(context: ReadContext, origin: string, target: string): Promise<number> {
  const own = recentTries(context.db, origin, (ms) => context.now - ms)
    .select('count')
    .where('target', '=', target);
  return (await own.executeTakeFirst())?.count ?? 0;
}

/** Whoever has failed there once may always try to put that right. */
async function refuseIfSpent(
  context: ReadContext,
  { origin, belongs, target = '' }: Try,
): Promise<void> {
  const refused = !belongs && (await refusalOfStrangers(context, origin));
  if (refused && (await failuresOf(context, origin, target)) !== 1) throw refused;
}

/** Before the transaction, and before the hash that a refused try must not cost. */
export async function slowIfSprayed(context: ReadContext, attempt: Try): Promise<void> {
  if (!(await isSlowed(context, attempt.origin))) return;
  await pause(waitMs);
  await refuseIfSpent(context, attempt);
}

export async function refuseIfAddressSpent(context: WriteContext, attempt: Try): Promise<void> {
  // Well before the limit, since the tries that are under way have not been counted yet.
  const { failures } = await failuresFrom(context, attempt.origin);
  if (attempt.belongs || failures < limits.failures / 2) return;
  await lockOrigin(context, attempt.origin);
  await refuseIfSpent(context, attempt);
}

/** Names that are nobody's are kept only as digests, since people type their password there. */
export const unknownTarget = ({ keyring }: ReadContext, given: string): string =>
  unknownMark + keyring.digest('lookup', `tried ${given}`);

async function count(context: WriteContext, origin: string, target: string) {
  await lockOrigin(context, origin);
  const before = await failuresFrom(context, origin);
  const row = { count: (await failuresOf(context, origin, target)) + 1, lastAt: context.now };
  await upsert(context.db, 'failedTries', ['companyId' as never, 'origin', 'target'], {
    origin,
    target,
    ...row,
  });
  return { ...before, isAdded: row.count <= limits.perTarget };
}

export async function countFailureFrom(
  context: WriteContext,
  origin: string,
  target: string,
): Promise<void> {
  const { failures, isAdded } = await count(context, origin, target);
  if (isAdded && failures + 1 === limits.failures)
    context.audit({ event: 'addressSlowed', subject: { id: origin, name: origin } });
}

/** Counted twice: for the alert by taps, and with all other failures there by cards. */
export async function countUnknownBadge(
  context: WriteContext,
  origin: string,
  target: string,
): Promise<void> {
  const { tries } = await count(context, `badges at ${origin}`, target);
  if (tries + 1 === limits.unknownBadges)
    context.audit({ event: 'unknownBadgesTapped', subject: { id: origin, name: origin } });
  await countFailureFrom(context, origin, target);
}

export async function hasFailedFrom(
  context: ReadContext,
  origin: string,
  user: UserRow,
): Promise<boolean> {
  return (await failuresOf(context, origin, user.id)) > 0;
}

/** With a person, only theirs: a failure that its owner has put right was no guess. */
export async function forgetFailuresFrom(
  context: WriteContext,
  origin: string,
  user?: UserRow,
): Promise<void> {
  const { db } = context;
  if (user && (await failuresFrom(context, origin)).tries === 0) return;
  const all = db.deleteFrom('failedTries').where('origin', '=', origin);
  await defer(db, user ? all.where('target', '=', user.id) : all);
}

export async function forgetFailuresFromAnywhere({ db }: WriteContext): Promise<void> {
  await db.deleteFrom('failedTries').execute();
}

export const dropOldFailures: ScheduledTask = inSteps(async (run) => {
  await dropOlder(run, 'failedTries', 'lastAt', span);
  await dropOldPlaces(run);
});

import { invalidFields, message } from '#contract/platform/core';
import type { Guessable } from '#contract/sign-in/factors';
import { readSettings } from '#service/platform/companies';
import { isoTime, minutes, upsert, type WriteContext } from '#service/platform/core';
import type { UserExtensions } from './extensions.ts';
import { refuseIfOwnAccount } from './guards.ts';
import { endAccess } from './status.ts';
import {
  forGood,
  isLocked,
  isLockedByHand,
  isOneOf,
  subjectOf,
  updateUser,
  updateUsers,
  type UserRow,
} from './user.ts';

/** Counted apart for each kind of source, so that a stranger's guesses stop only strangers. */
interface WrongAnswers {
  userId: string;
  guessed: Guessable;
  source: string;
  /** As it ends a sentence, such as "at approved stations". */
  sourceName: string;
  /** Since the last right answer, or the last pause. */
  count: number;
  lastAt: number;
  pausedUntil: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    wrongAnswers: WrongAnswers;
  }
}

export const unlocked = { lockedUntil: null, lockReason: null };

/** Sessions go on, or anyone could sign a person out by guessing at their password. */
export async function countFailedAttempt(
  context: WriteContext,
  user: UserRow,
  before: Omit<WrongAnswers, 'userId' | 'lastAt' | 'pausedUntil'>,
  { isLast = false } = {},
): Promise<void> {
  const { db, now } = context;
  const { lockoutFailures, lockoutMinutes } = await readSettings(context);
  const wrongTries = before.count + 1;
  const pausedUntil =
    isLast || wrongTries >= lockoutFailures ? now + minutes(lockoutMinutes) : null;
  const row = { ...before, count: pausedUntil ? 0 : wrongTries, lastAt: now, pausedUntil };
  await upsert(db, 'wrongAnswers', ['userId', 'guessed', 'source'], { userId: user.id, ...row });
  if (!pausedUntil) return;

  await updateUser(context, user, { lockedUntil: pausedUntil, lockReason: null });
  context.audit({
    event: 'accountLocked',
    subject: subjectOf(user),
    detail: {
      wrongTries,
      paused: message('guessed', before.guessed, { source: before.sourceName }),
      until: isoTime(pausedUntil),
    },
  });
}

/**
 * Forgets wrong answers from every source, and lifts their pauses. A lock by hand stays. A new
 * password names itself in `only`, or whoever could reset it could guess at codes without end.
 */
export async function clearFailedAttempts(
  context: WriteContext,
  user: UserRow,
  only?: Guessable,
): Promise<void> {
  const { db, now } = context;
  const all = db.deleteFrom('wrongAnswers').where('userId', '=', user.id);
  await (only ? all.where('guessed', '=', only) : all).execute();
  if (user.lockedUntil === null || isLockedByHand(user, now)) return;

  const { lockedUntil } = await db
    .selectFrom('wrongAnswers')
    .select((from) => from.fn.max('pausedUntil').as('lockedUntil'))
    .where('userId', '=', user.id)
    .executeTakeFirstOrThrow();
  await updateUser(context, user, { ...unlocked, lockedUntil });
}

export async function lockUsers(
  context: WriteContext,
  extensions: UserExtensions,
  given: UserRow[],
  { reason, until }: { reason?: string | undefined; until?: string | undefined },
): Promise<number> {
  if (!reason) throw invalidFields({ reason: message('fields', 'required') });
  const lockedUntil = until ? Math.min(Date.parse(until), forGood) : forGood;
  if (lockedUntil <= context.now) throw invalidFields({ until: message('fields', 'future') });
  const users = given.filter(
    (user) => user.lockedUntil !== lockedUntil || user.lockReason !== reason,
  );

  await endAccess(context, extensions, users);
  await updateUsers(context, users, { lockedUntil, lockReason: reason });
  const detail = { because: reason, until: until && isoTime(lockedUntil) };
  for (const user of users)
    context.audit({ event: 'accountLocked', subject: subjectOf(user), detail });
  return users.length;
}

export async function unlockUsers(context: WriteContext, given: UserRow[]): Promise<number> {
  const users = given.filter((user) => isLocked(user, context.now));
  // Or whoever found their console open could guess at their PIN without end.
  refuseIfOwnAccount(context, ...users);
  await updateUsers(context, users, unlocked);
  await context.db.deleteFrom('wrongAnswers').where(isOneOf(context, users)).execute();
  for (const user of users) context.audit({ event: 'accountUnlocked', subject: subjectOf(user) });
  return users.length;
}

import { invalidFields, message } from '../../contract/core/index.ts';
import { readSettings } from '../companies/index.ts';
import { isoTime, minutes, type WriteContext } from '../core/index.ts';
import type { UserExtensions } from './extensions.ts';
import { refuseIfOwnAccount } from './guards.ts';
import { endAccess } from './status.ts';
import { forGood, isLocked, isLockedByHand, subjectOf, updateUser, type UserRow } from './user.ts';

export const unlocked = { failedAttempts: 0, failedCodes: 0, lockedUntil: null, lockReason: null };

const codesMissedBy = (user: UserRow): number => Math.min(user.failedCodes, user.failedAttempts);

/** Sessions go on, or anyone could sign a person out by guessing at their password. */
export async function countFailedAttempt(
  context: WriteContext,
  user: UserRow,
  { isCode }: { isCode: boolean },
): Promise<void> {
  const { lockoutFailures, lockoutMinutes } = await readSettings(context);
  const failedAttempts = user.failedAttempts + 1;
  const failedCodes = codesMissedBy(user) + Number(isCode);
  if (failedAttempts < lockoutFailures)
    return updateUser(context, user, { failedAttempts, failedCodes });

  const lockedUntil = context.now + minutes(lockoutMinutes);
  await updateUser(context, user, { ...unlocked, failedCodes, lockedUntil });
  context.audit({
    event: 'accountLocked',
    subject: subjectOf(user),
    detail: { wrongTries: lockoutFailures, until: isoTime(lockedUntil) },
  });
}

/**
 * Also lifts a lock that wrong tries caused. One that was set by hand stays. A password alone must
 * give `keepsCodes`, or whoever had it could guess at a second factor without end.
 */
export async function clearFailedAttempts(
  context: WriteContext,
  user: UserRow,
  { keepsCodes = false } = {},
): Promise<void> {
  const isClear = user.failedAttempts === 0 && user.lockedUntil === null;
  const isLockedByCodes = keepsCodes && user.failedCodes > 0 && isLocked(user, context.now);
  if (isClear || isLockedByCodes || isLockedByHand(user, context.now)) return;
  const kept = keepsCodes ? codesMissedBy(user) : 0;
  await updateUser(context, user, { ...unlocked, failedAttempts: kept, failedCodes: kept });
}

export async function lockUser(
  context: WriteContext,
  extensions: UserExtensions,
  user: UserRow,
  { reason, until }: { reason?: string | undefined; until?: string | undefined },
): Promise<boolean> {
  if (!reason) throw invalidFields({ reason: message('fields', 'required') });
  const lockedUntil = until ? Math.min(Date.parse(until), forGood) : forGood;
  if (lockedUntil <= context.now) throw invalidFields({ until: message('fields', 'future') });
  if (user.lockedUntil === lockedUntil && user.lockReason === reason) return false;

  await endAccess(context, extensions, user);
  await updateUser(context, user, { lockedUntil, lockReason: reason });
  context.audit({
    event: 'accountLocked',
    subject: subjectOf(user),
    detail: { because: reason, until: until && isoTime(lockedUntil) },
  });
  return true;
}

export async function unlockUser(context: WriteContext, user: UserRow): Promise<boolean> {
  if (!isLocked(user, context.now)) return false;
  // Or whoever found their console open could guess at their PIN without end.
  refuseIfOwnAccount(context, user);
  await updateUser(context, user, unlocked);
  context.audit({ event: 'accountUnlocked', subject: subjectOf(user) });
  return true;
}

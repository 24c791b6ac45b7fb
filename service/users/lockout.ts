import { readSettings } from '../companies/index.ts';
import { isoTime, minutes, type WriteContext } from '../core/index.ts';
import { subjectOf, type UserRow } from './user.ts';

export async function countFailedAttempt(context: WriteContext, user: UserRow): Promise<void> {
  const { lockoutFailures, lockoutMinutes } = await readSettings(context);
  const thisUser = context.db.updateTable('users').where('id', '=', user.id);
  const failedAttempts = user.failedAttempts + 1;
  if (failedAttempts < lockoutFailures) {
    await thisUser.set({ failedAttempts }).execute();
    return;
  }
  const lockedUntil = context.now + minutes(lockoutMinutes);
  await thisUser.set({ failedAttempts: 0, lockedUntil }).execute();
  context.audit({
    event: 'accountLocked',
    subject: subjectOf(user),
    detail: { until: isoTime(lockedUntil) },
  });
}

export async function clearFailedAttempts({ db }: WriteContext, user: UserRow): Promise<void> {
  if (user.failedAttempts === 0 && user.lockedUntil === null) return;
  await db
    .updateTable('users')
    .set({ failedAttempts: 0, lockedUntil: null })
    .where('id', '=', user.id)
    .execute();
}

// A directory password is checked by a bind, which a guesser must not be able to turn into a lock there.
import { isRefusal } from '#contract/platform/core';
import type { Occasion, Rejection } from '#service/sign-in/factors';
import { patienceMs, type Access } from './access.ts';
import type { LdapAccount } from './connectors/ldap/account.ts';
import type { Sighting } from './sightings.ts';

const rejections = {
  right: null,
  wrong: 'wrongAnswer',
  locked: 'lockedInDirectory',
  restricted: 'lockedInDirectory',
  disabled: 'disabledInDirectory',
  gone: 'disabledInDirectory',
  expired: 'expiredInDirectory',
} as const;

export interface Checked {
  rejection: Rejection | null;
  sighting?: Sighting;
}

/** The last tries before the directory's lock are kept for the places where the person works. */
async function isNearLock(account: LdapAccount): Promise<boolean> {
  if (account.standing !== 'enabled') return false;
  const { failures, threshold } = await account.lockout();
  const kept = threshold > 3 ? 2 : 1;
  return failures > 0 && failures < threshold && threshold - failures <= kept;
}

async function checkByBind(
  access: Access,
  password: string,
  sparesLock: boolean,
): Promise<Checked> {
  try {
    return await access.use(patienceMs.password, async (account) => {
      if (sparesLock && (await isNearLock(account)))
        return { rejection: 'nearDirectoryLock', sighting: 'enabled' };
      const answer = await account.check(password);
      const hasLeft = answer === 'disabled' || answer === 'gone';
      return { rejection: rejections[answer], sighting: hasLeft ? answer : 'enabled' };
    });
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { rejection: 'directoryDown', sighting: 'down' };
  }
}

/** By person, the last of the strangers' tries that are under way. */
const underWay = new Map<string, Promise<Checked>>();

/** Strangers' tries go one at a time, or all of them would find the directory's count still low. */
export async function checkPassword(
  access: Access,
  userId: string,
  password: string,
  stranger: Occasion['stranger'],
): Promise<Checked> {
  if (!stranger) return checkByBind(access, password, false);

  const checking =
    underWay.get(userId)?.then((before) => {
      const isSettled = ['directoryDown', 'nearDirectoryLock'].includes(before.rejection ?? '');
      return isSettled ? before : checkByBind(access, password, true);
    }) ?? checkByBind(access, password, stranger.hasFailed);
  underWay.set(userId, checking);
  try {
    return await checking;
  } finally {
    if (underWay.get(userId) === checking) underWay.delete(userId);
  }
}

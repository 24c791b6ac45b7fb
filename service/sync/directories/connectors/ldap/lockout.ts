// How near an account is to the directory's own lock for wrong passwords.
import type { Entry } from 'ldapts';
import { minutes } from '#service/platform/core';
import { textOf, timeOfFileTime, valuesOf } from './dialect.ts';
import type { LdapSession } from './session.ts';

export interface Lockout {
  /** The wrong passwords that the directory still holds against them. */
  failures: number;
  /** At this many it locks. Infinity where it never does. */
  threshold: number;
}

/** For a policy that Lanyard's account may not read. */
const assumed = { threshold: 5, windowMs: minutes(30) };

const nobodyFailed: Lockout = { failures: 0, threshold: Infinity };

export const lockoutAttributes = [
  'badPwdCount',
  'badPasswordTime',
  'pwdFailureTime',
  'pwdPolicySubentry',
];

/** The policies often lie above the base DN. */
function rootOf({ connection }: LdapSession, { dn }: Entry): string {
  return /(?<=,\s*)dc=[^,]+(?:,\s*dc=[^,]+)*$/i.exec(dn)?.[0] ?? connection.baseDn;
}

async function inActiveDirectory(session: LdapSession, account: Entry): Promise<Lockout> {
  const failures = Number(textOf(account, 'badPwdCount'));
  if (!failures) return nobodyFailed;

  async function policyAt(dn: string, [threshold, window]: [string, string]) {
    const entry = dn && (await session.entryAt(dn, [threshold, window]).catch(() => undefined));
    if (!entry || !textOf(entry, threshold)) return undefined;
    // A length of time is a negative number of steps of 100 ns.
    const windowMs = -Number(textOf(entry, window)) / 10_000;
    return { threshold: Number(textOf(entry, threshold)) || Infinity, windowMs };
  }
  const own = textOf(await session.entryAt(account.dn, ['msDS-ResultantPSO']), 'msDS-ResultantPSO');
  const { threshold, windowMs } =
    (await (own
      ? policyAt(own, ['msDS-LockoutThreshold', 'msDS-LockoutObservationWindow'])
      : policyAt(rootOf(session, account), ['lockoutThreshold', 'lockOutObservationWindow']))) ??
    assumed;

  // The count is only cleared by the next try after the window has passed.
  const isStale = timeOfFileTime(textOf(account, 'badPasswordTime')) + windowMs < Date.now();
  return { failures: isStale ? 0 : failures, threshold };
}

const timeOfStamp = (stamp: string | Buffer): number =>
  Date.parse(String(stamp).replace(/^(\d{4})(..)(..)(..)(..)(..).*/, '$1-$2-$3T$4:$5:$6Z'));

/** The default policy is named only in the server's configuration, so the strictest stands for it. */
async function underPasswordPolicy(session: LdapSession, account: Entry): Promise<Lockout> {
  const failedAt = valuesOf(account, 'pwdFailureTime').map(timeOfStamp);
  if (failedAt.length === 0) return nobodyFailed;

  const base = textOf(account, 'pwdPolicySubentry') || rootOf(session, account);
  const search = {
    filter: '(objectClass=pwdPolicy)',
    attributes: ['pwdLockout', 'pwdMaxFailure', 'pwdFailureCountInterval'],
  };
  const found = await session.ask((client) => client.search(base, search)).catch(() => undefined);
  const [{ threshold, windowMs } = assumed] = (found?.searchEntries ?? [])
    .map((policy) => ({
      threshold:
        (textOf(policy, 'pwdLockout') === 'TRUE' && Number(textOf(policy, 'pwdMaxFailure'))) ||
        Infinity,
      windowMs: Number(textOf(policy, 'pwdFailureCountInterval')) * 1000 || Infinity,
    }))
    .sort((a, b) => a.threshold - b.threshold);
  return { failures: failedAt.filter((at) => at + windowMs >= Date.now()).length, threshold };
}

export const lockoutOf = (session: LdapSession, account: Entry): Promise<Lockout> =>
  (session.connection.isActiveDirectory ? inActiveDirectory : underPasswordPolicy)(
    session,
    account,
  );

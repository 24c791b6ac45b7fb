import { isIP } from 'node:net';
import { ceremonyMinutes } from '#contract/methods/passkeys';
import { refusal } from '#contract/platform/core';
import type { UserRow } from '#service/people/users';
import { refuseOnCustomHost } from '#service/platform/companies';
import {
  consumable,
  minutes,
  newToken,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';

export interface CeremonyRow {
  ticketHash: string;
  kind: 'create' | 'get';
  /** Null until the passkey has said whose it is. */
  userId: string | null;
  /** 1 where the passkey stands alone, and so must be unlocked by a PIN, a finger or a face. */
  needsUnlocking: number;
  challenge: string;
  codeChallenge: string;
  returnPort: number | null;
  /** These two are set once the browser has answered. The result is a credential's id, or a new one as JSON. */
  codeHash: string | null;
  result: string | null;
  expiresAt: number;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    passkeyCeremonies: CeremonyRow;
  }
}

export const ceremonies = consumable('passkeyCeremonies', 'ticketHash');

/** Browsers allow passkeys only on a host name, and only over HTTPS unless that is localhost. */
export function canHostPasskeys({ address }: ReadContext): boolean {
  const { hostname, protocol } = new URL(address.url);
  const isName = !isIP(hostname.replace(/[[\]]/g, ''));
  return isName && (protocol === 'https:' || hostname === 'localhost');
}

export async function beginCeremony(
  context: WriteContext,
  request: { codeChallenge: string; returnPort?: number | undefined },
  {
    kind,
    user,
    needsUnlocking = false,
  }: { kind: CeremonyRow['kind']; user: UserRow | undefined; needsUnlocking?: boolean },
): Promise<{ ticket: string; url: string }> {
  if (!canHostPasskeys(context)) throw refusal('passkeysNeedName');
  refuseOnCustomHost(context);
  const ticket = await ceremonies.begin(context, minutes(ceremonyMinutes), () => ({
    kind,
    userId: user?.id ?? null,
    needsUnlocking: Number(needsUnlocking),
    challenge: newToken(''),
    codeChallenge: request.codeChallenge,
    returnPort: request.returnPort ?? null,
    result: null,
  }));
  return { ticket, url: `${context.address.url}/passkey#${ticket}` };
}

/** Uses it up, and gives its result if it was this person's. */
export async function takeResult(
  context: WriteContext,
  user: UserRow | undefined,
  kind: CeremonyRow['kind'],
  answer: string,
): Promise<string | null> {
  const ceremony = await ceremonies.answeredBy(context, answer);
  if (ceremony?.kind !== kind || !(await ceremonies.consume(context, ceremony))) return null;
  return ceremony.userId === user?.id ? ceremony.result : null;
}

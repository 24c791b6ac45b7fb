import { isIP } from 'node:net';
import { ceremonyMinutes } from '#contract/methods/passkeys';
import { refusal } from '#contract/platform/core';
import type { UserRow } from '#service/people/users';
import { refuseOnCustomHost } from '#service/platform/companies';
import {
  hashToken,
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
  const { db, now, address } = context;
  if (!canHostPasskeys(context)) throw refusal('passkeysNeedName');
  refuseOnCustomHost(context);
  await db.deleteFrom('passkeyCeremonies').where('expiresAt', '<', now).execute();
  const ticket = newToken('');
  await db
    .insertInto('passkeyCeremonies')
    .values({
      ticketHash: hashToken(ticket),
      kind,
      userId: user?.id ?? null,
      needsUnlocking: Number(needsUnlocking),
      challenge: newToken(''),
      codeChallenge: request.codeChallenge,
      returnPort: request.returnPort ?? null,
      expiresAt: now + minutes(ceremonyMinutes),
    })
    .execute();
  return { ticket, url: `${address.url}/passkey#${ticket}` };
}

/** The ceremony that an answer ends, if it comes from whoever began that. */
export function ceremonyAnsweredBy(
  { db, now }: ReadContext,
  kind: CeremonyRow['kind'],
  answer: string,
): Promise<CeremonyRow | undefined> {
  const [code = '', verifier = ''] = answer.split('.');
  return db
    .selectFrom('passkeyCeremonies')
    .selectAll()
    .where('codeHash', '=', hashToken(code))
    .where('codeChallenge', '=', hashToken(verifier))
    .where('kind', '=', kind)
    .where('expiresAt', '>', now)
    .executeTakeFirst();
}

/** Uses it up, and gives its result if it was this person's. */
export async function takeResult(
  context: WriteContext,
  user: UserRow | undefined,
  kind: CeremonyRow['kind'],
  answer: string,
): Promise<string | null> {
  const ceremony = await ceremonyAnsweredBy(context, kind, answer);
  if (!ceremony) return null;
  await context.db
    .deleteFrom('passkeyCeremonies')
    .where('ticketHash', '=', ceremony.ticketHash)
    .execute();
  return ceremony.userId === user?.id ? ceremony.result : null;
}

import { authRequestMinutes, type ProviderRequest } from '#contract/access/identity-providers';
import { refuseOnCustomHost } from '#service/platform/companies';
import {
  hashToken,
  minutes,
  newToken,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import type { Claims } from './claims.ts';
import type { Provider } from './provider.ts';

export interface AuthRequestRow {
  stateHash: string;
  providerId: string;
  purpose: ProviderRequest['purpose'];
  /** The one session that may finish it. Null for a sign-in. */
  sessionId: string | null;
  /** 1 where a session that the browser already had with the provider will not do. */
  needsFresh: number;
  nonce: string;
  /** For PKCE between the service and the provider. */
  sealedVerifier: string;
  /** For PKCE between the service and whoever began the authentication request. */
  codeChallenge: string;
  returnPort: number | null;
  /** These two are set once the provider has answered. The outcome is JSON. */
  codeHash: string | null;
  outcome: string | null;
  begunAt: number;
  expiresAt: number;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    providerTrips: AuthRequestRow;
  }
}

export type Identity = Omit<Claims, 'issuedAt'> & { isFresh: boolean };

export type Outcome = { identity: Identity; fault?: never } | { identity?: never; fault: string };

export const outcomeOf = ({ outcome }: AuthRequestRow): Outcome =>
  JSON.parse(outcome ?? '') as Outcome;

export async function beginAuthRequest(
  context: WriteContext,
  provider: Provider,
  purpose: AuthRequestRow['purpose'],
  { codeChallenge, returnPort }: { codeChallenge: string; returnPort?: number | undefined },
): Promise<{ url: string }> {
  const { db, now, address, actor, keyring } = context;
  refuseOnCustomHost(context);
  await db.deleteFrom('providerTrips').where('expiresAt', '<', now).execute();
  const state = newToken('');
  const stateHash = hashToken(state);
  // Many people use one console, and signing out of it leaves the browser signed in to the provider.
  const isAtSharedDesk = !!returnPort && provider.asksEveryTime;
  await db
    .insertInto('providerTrips')
    .values({
      stateHash,
      providerId: provider.id,
      purpose,
      sessionId: actor.sessionId ?? null,
      needsFresh: Number(purpose !== 'signIn' || isAtSharedDesk),
      nonce: newToken(''),
      sealedVerifier: keyring.seal(newToken(''), stateHash),
      codeChallenge,
      returnPort: returnPort ?? null,
      begunAt: now,
      expiresAt: now + minutes(authRequestMinutes),
    })
    .execute();
  return { url: `${address.url}/idp/${provider.id}/start?state=${state}` };
}

/** Gives the one-time code, or undefined if another answer came first. */
export async function endAuthRequest(
  { db, now }: WriteContext,
  { stateHash }: AuthRequestRow,
  outcome: Outcome,
): Promise<string | undefined> {
  const code = newToken('');
  const ended = await db
    .updateTable('providerTrips')
    .set({
      codeHash: hashToken(code),
      outcome: JSON.stringify(outcome),
      expiresAt: now + minutes(2),
    })
    .where('stateHash', '=', stateHash)
    .where('codeHash', 'is', null)
    .returning('stateHash')
    .executeTakeFirst();
  return ended && code;
}

/** The authentication request that an answer ends, if it comes from whoever began that, and for the same purpose. */
export async function authRequestAnsweredBy(
  { db, now, actor }: ReadContext,
  purpose: AuthRequestRow['purpose'],
  answer: string,
): Promise<AuthRequestRow | undefined> {
  const [code = '', verifier = ''] = answer.split('.');
  const authRequest = await db
    .selectFrom('providerTrips')
    .selectAll()
    .where('codeHash', '=', hashToken(code))
    .where('codeChallenge', '=', hashToken(verifier))
    .where('purpose', '=', purpose)
    .where('expiresAt', '>', now)
    .executeTakeFirst();
  return authRequest?.sessionId === (actor.sessionId ?? null) ? authRequest : undefined;
}

export async function useUpAuthRequest(
  { db }: WriteContext,
  { stateHash }: AuthRequestRow,
): Promise<void> {
  await db.deleteFrom('providerTrips').where('stateHash', '=', stateHash).execute();
}

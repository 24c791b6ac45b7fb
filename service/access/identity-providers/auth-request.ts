import { authRequestMinutes, type ProviderRequest } from '#contract/access/identity-providers';
import { refuseOnCustomHost } from '#service/platform/companies';
import {
  consumable,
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

export const authRequests = consumable('providerTrips', 'stateHash');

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
  const { now, address, actor, keyring } = context;
  refuseOnCustomHost(context);
  // Many people use one console, and signing out of it leaves the browser signed in to the provider.
  const isAtSharedDesk = !!returnPort && provider.asksEveryTime;
  const state = await authRequests.begin(context, minutes(authRequestMinutes), (stateHash) => ({
    providerId: provider.id,
    purpose,
    sessionId: actor.sessionId ?? null,
    needsFresh: Number(purpose !== 'signIn' || isAtSharedDesk),
    nonce: newToken(''),
    sealedVerifier: keyring.seal(newToken(''), stateHash),
    codeChallenge,
    returnPort: returnPort ?? null,
    outcome: null,
    begunAt: now,
  }));
  return { url: `${address.url}/idp/${provider.id}/start?state=${state}` };
}

/** The one that an answer ends, if it comes from whoever began that, and for the same purpose. */
export async function authRequestAnsweredBy(
  context: ReadContext,
  purpose: AuthRequestRow['purpose'],
  answer: string,
): Promise<AuthRequestRow | undefined> {
  const row = await authRequests.answeredBy(context, answer);
  const isOwn = row?.purpose === purpose && row.sessionId === (context.actor.sessionId ?? null);
  return isOwn ? row : undefined;
}

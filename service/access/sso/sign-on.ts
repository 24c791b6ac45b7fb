import { refusal, signOnPath } from '#contract/platform/core';
import { findApplication, type ApplicationRow } from '#service/access/applications';
import {
  aboutPerson,
  consumable,
  firstRow,
  hashToken,
  lookup,
  minutes,
  type OpenCall,
  type PersonLock,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import type { Decide } from '#service/sign-in/decision';
import { ifLive, placeOfSession, type SessionRow } from '#service/sign-in/sessions';
import { bearerOf, type Bearer } from './access.ts';

/** What the hosted page has been opened for, and where the browser goes from there. */
export type SignOnPurpose =
  | { kind: 'oidc'; url: string }
  | { kind: 'saml'; url: string; consumerUrl: string; requestId: string | null; relayState: string }
  /** `hint` is what an ID token that the application showed has proven. */
  | { kind: 'signOut'; url: string | null; hint: { userId: string; sessionId: string } | null }
  | { kind: 'handOver'; url: string; fromSessionId: string };

export interface SignOnRow {
  ticketHash: string;
  applicationId: string | null;
  /** Its purpose, as JSON. */
  errand: string;
  /** A session that began before this does not count. */
  notBefore: number;
  /** The browser's session, once the log has its sign-in to this application. */
  sessionId: string | null;
  actingForId: string | null;
  /**
   * Of the code that the browser which signed in carries back. Whoever began the sign-on never sees
   * it, so passing a ticket to someone else gains nothing.
   */
  codeHash: string | null;
  expiresAt: number;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    signOns: SignOnRow;
  }
}

export const signOnRecords = consumable('signOns', 'ticketHash');

export const signOnLife = minutes(15);

/** For what a browser follows at once. */
const linkLife = minutes(1);

export const purposeOf = ({ errand }: SignOnRow): SignOnPurpose =>
  JSON.parse(errand) as SignOnPurpose;

/** Returns the address of the hosted page. */
export async function beginSignOn(
  context: ReadContext,
  application: ApplicationRow | undefined,
  purpose: SignOnPurpose,
  notBefore = 0,
): Promise<string> {
  const lifetime = purpose.kind === 'handOver' ? linkLife : signOnLife;
  const ticket = await signOnRecords.begin(context, lifetime, () => ({
    applicationId: application?.id ?? null,
    errand: JSON.stringify(purpose),
    notBefore,
    sessionId: null,
    actingForId: null,
  }));
  return context.address.url + signOnPath(ticket);
}

function orExpired<Found>(found: Found | undefined): Found {
  if (!found) throw refusal('signOnExpired');
  return found;
}

export const findSignOn = async (context: ReadContext, ticket: string): Promise<SignOnRow> =>
  orExpired(await signOnRecords.find(context, ticket));

/** Outside any transaction, so that a page that is opened again leaves no refusal in the log. */
export const openSignOn = async (call: OpenCall, ticket: string) =>
  orExpired(await signOnRecords.open(call, ticket));

/** Returns the code that `redeem` takes. */
export async function grant(
  context: WriteContext,
  signOn: SignOnRow,
  outcome: Pick<SignOnRow, 'sessionId' | 'actingForId'>,
): Promise<string> {
  const expiresAt = context.now + linkLife;
  return orExpired(await signOnRecords.issueCode(context, signOn, { ...outcome, expiresAt }));
}

export interface Granted extends Bearer {
  application: ApplicationRow;
  purpose: SignOnPurpose;
  session: SessionRow;
}

const sessionWithCode = lookup(
  (db, codeHash) =>
    db
      .selectFrom('signOns')
      .innerJoin('sessions', 'sessions.id', 'signOns.sessionId')
      .selectAll('sessions')
      .where('codeHash', '=', codeHash),
  firstRow,
);

/** For a write that will redeem the code. */
export async function lockOfCode(context: ReadContext, code: string): Promise<PersonLock> {
  const session = await sessionWithCode(context, hashToken(code));
  const expected = [signOnRecords.questions.withCode(code), sessionWithCode.of(hashToken(code))];
  return { people: session ? [session.userId] : [], expected };
}

/** Works once, and only while the session and the right to the application still hold. */
export async function redeem(context: ReadContext, decide: Decide, code: string): Promise<Granted> {
  const expired = () => refusal('signOnExpired');
  const signOn = await signOnRecords.withCode(context, code);
  const session = await ifLive(context, await sessionWithCode(context, hashToken(code)));
  if (session) context.lookups.expect(...aboutPerson(session.userId));
  if (!signOn || !(await signOnRecords.consume(context, signOn)) || !session) throw expired();
  const application = await findApplication(context, signOn.applicationId ?? '');
  const { bearer, who } = await bearerOf(context, application, { ...session, ...signOn });
  if ((await decide(context, { ...who, place: placeOfSession(session) })).denial) throw expired();
  return { ...bearer, application, session, purpose: purposeOf(signOn) };
}

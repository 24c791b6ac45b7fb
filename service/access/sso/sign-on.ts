import { headers, refusal, signOnPath } from '#contract/platform/core';
import {
  findApplication,
  subjectOfApplication,
  type ApplicationRow,
} from '#service/access/applications';
import {
  hashToken,
  minutes,
  newToken,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import type { Decide, Destination } from '#service/sign-in/decision';
import { liveSessions, placeOfSession, type SessionRow } from '#service/sign-in/sessions';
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

export const signOnLife = minutes(15);

/** For what a browser follows at once. */
const linkLife = minutes(1);

export const purposeOf = ({ errand }: SignOnRow): SignOnPurpose =>
  JSON.parse(errand) as SignOnPurpose;

/** Returns the address of the hosted page. */
export async function beginSignOn(
  { db, now, address }: ReadContext,
  application: ApplicationRow | undefined,
  purpose: SignOnPurpose,
  notBefore = 0,
): Promise<string> {
  const ticket = newToken('');
  await db
    .insertInto('signOns')
    .values({
      ticketHash: hashToken(ticket),
      applicationId: application?.id,
      errand: JSON.stringify(purpose),
      notBefore,
      expiresAt: now + (purpose.kind === 'handOver' ? linkLife : signOnLife),
    })
    .execute();
  return address.url + signOnPath(ticket);
}

export function findSignOn({ db, now }: ReadContext, ticket: string): Promise<SignOnRow> {
  return db
    .selectFrom('signOns')
    .selectAll()
    .where('ticketHash', '=', hashToken(ticket))
    .where('codeHash', 'is', null)
    .where('expiresAt', '>', now)
    .executeTakeFirstOrThrow(() => refusal('signOnExpired'));
}

async function updateSignOn(
  { db }: WriteContext,
  { ticketHash }: SignOnRow,
  columns: Partial<SignOnRow>,
): Promise<void> {
  await db.updateTable('signOns').set(columns).where('ticketHash', '=', ticketHash).execute();
}

export async function dropSignOn({ db }: WriteContext, { ticketHash }: SignOnRow): Promise<void> {
  await db.deleteFrom('signOns').where('ticketHash', '=', ticketHash).execute();
}

/** Returns the code that `redeem` takes. */
export async function grant(
  context: WriteContext,
  signOn: SignOnRow,
  outcome: Pick<SignOnRow, 'sessionId' | 'actingForId'>,
): Promise<string> {
  const code = newToken('');
  const expiresAt = context.now + linkLife;
  await updateSignOn(context, signOn, { ...outcome, codeHash: hashToken(code), expiresAt });
  return code;
}

export interface Granted extends Bearer {
  application: ApplicationRow;
  purpose: SignOnPurpose;
  session: SessionRow;
}

/** Works once, and only while the session and the right to the application still hold. */
export async function redeem(context: ReadContext, decide: Decide, code: string): Promise<Granted> {
  const expired = () => refusal('signOnExpired');
  const signOn = await context.db
    .deleteFrom('signOns')
    .where('codeHash', '=', hashToken(code))
    .where('expiresAt', '>', context.now)
    .returningAll()
    .executeTakeFirstOrThrow(expired);
  const session = await (
    await liveSessions(context)
  ).query
    .selectAll()
    .where('id', '=', signOn.sessionId)
    .executeTakeFirstOrThrow(expired);
  const application = await findApplication(context, signOn.applicationId ?? '');
  const { bearer, who } = await bearerOf(context, application, { ...session, ...signOn });
  if ((await decide(context, { ...who, place: placeOfSession(session) })).denial) throw expired();
  return { ...bearer, application, session, purpose: purposeOf(signOn) };
}

export async function destinationFor(
  context: ReadContext,
  signOn: SignOnRow,
): Promise<Destination> {
  const { kind } = purposeOf(signOn);
  if (kind !== 'oidc' && kind !== 'saml') throw refusal('signOnExpired');
  const application = await findApplication(context, signOn.applicationId ?? '');
  return {
    application: subjectOfApplication(application),
    key: `signOn:${signOn.ticketHash}`,
    notBefore: signOn.notBefore,
    arrive: (writing, sessionId) => updateSignOn(writing, signOn, { sessionId }),
  };
}

/** The sign-on that a hosted page names while it goes through the ordinary steps of a sign-in. */
export async function destinationOf(context: ReadContext): Promise<Destination | undefined> {
  const ticket = context.request?.fromHostedPage && context.request.header(headers.signOn);
  return ticket ? destinationFor(context, await findSignOn(context, ticket)) : undefined;
}

import type { Insertable } from 'kysely';
import { userStatus } from '#contract/people/users';
import { refusal } from '#contract/platform/core';
import type { Tokens } from '#contract/sign-in/sessions';
import { describeStation } from '#service/people/stations';
import { findUser, subjectOf, type UserRow } from '#service/people/users';
import {
  aboutPerson,
  anonymous,
  firstRow,
  hashToken,
  inPassing,
  insertMany,
  lookup,
  lookupInAnyCompany,
  minutes,
  newToken,
  serviceActor,
  type Authenticator,
  type CompanyDb,
  type CompanyTables,
  type InstallationDb,
  type Lookups,
  type OpenCall,
  type Question,
  type ReadContext,
  type RequestFacts,
  type Runtime,
  type WriteContext,
} from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import { placeOf } from '#service/sign-in/factors';
import { passesReview } from './review.ts';
import {
  actorFor,
  endSession,
  idleBefore,
  insertSession,
  ifLive,
  noteActivity,
  type SessionRow,
} from './session.ts';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** A used refresh token is kept, so that its reuse is noticed. */
    sessionTokens: { hash: string; sessionId: string; expiresAt: number; usedAt: number | null };
  }
}

const accessLifetime = minutes(5);
const prefixes = { access: 'lyd_at_', refresh: 'lyd_rt_' };

const storeTokens = (context: WriteContext, rows: Insertable<CompanyTables['sessionTokens']>[]) =>
  insertMany(context, 'sessionTokens', rows, { isDeferred: true });

async function issueTokens(
  context: WriteContext,
  sessionId: string,
  sessionEnd: number,
): Promise<Tokens> {
  const { now } = context;
  const accessToken = newToken(prefixes.access);
  const refreshToken = newToken(prefixes.refresh);
  const accessEnd = Math.min(now + accessLifetime, sessionEnd);
  await storeTokens(context, [
    { hash: hashToken(accessToken), sessionId, expiresAt: accessEnd },
    { hash: hashToken(refreshToken), sessionId, expiresAt: sessionEnd },
  ]);
  return { accessToken, refreshToken, expiresIn: Math.floor((accessEnd - now) / 1000) };
}

/** A token that is never rotated, and ends with its session. */
export async function issueLastingToken(
  context: WriteContext,
  { id, expiresAt }: Pick<SessionRow, 'id' | 'expiresAt'>,
  prefix: string,
): Promise<string> {
  const token = newToken(prefix);
  await storeTokens(context, [{ hash: hashToken(token), sessionId: id, expiresAt }]);
  return token;
}

/** A browser's tabs share one cookie, and would race to rotate it. It lasts as long as its session. */
async function issueCookieToken(context: WriteContext, session: SessionRow): Promise<Tokens> {
  const accessToken = await issueLastingToken(context, session, prefixes.access);
  const expiresIn = Math.floor((session.expiresAt - context.now) / 1000);
  return { accessToken, refreshToken: '', expiresIn };
}

function cookieHashOf(request: RequestFacts | undefined): string {
  const token = request?.fromHostedPage && request.header('authorization')?.split(' ')[1];
  return token ? hashToken(token) : '';
}

export async function companyOfBrowser(
  installation: InstallationDb,
  request: RequestFacts,
): Promise<string | undefined> {
  const tokens = installation.selectFrom('sessionTokens').select('companyId');
  return (await tokens.where('hash', '=', cookieHashOf(request)).executeTakeFirst())?.companyId;
}

const withToken = (db: CompanyDb, hash: string) =>
  db
    .selectFrom('sessionTokens')
    .innerJoin('sessions', 'sessions.id', 'sessionTokens.sessionId')
    .selectAll('sessions')
    .where('sessionTokens.hash', '=', hash);

const hostedSessionWithToken = lookup(
  (db, hash) => withToken(db, hash).where('isHosted', '=', 1),
  firstRow,
);

/** For a write that will ask for the browser's session. */
export const browserSessionQuestion = ({ request }: ReadContext): Question =>
  hostedSessionWithToken.of(cookieHashOf(request));

/** The session in a hosted page's cookie, even one that opens none of Lanyard's own pages. */
export async function browserSession(
  context: ReadContext,
  { evenIdle = false } = {},
): Promise<SessionRow | undefined> {
  if (!cookieHashOf(context.request)) return undefined;
  const session = await hostedSessionWithToken(context, cookieHashOf(context.request));
  return evenIdle ? session : ifLive(context, session);
}

/** A browser has one session. What the same person had opened from the last one goes on under the new. */
async function takeOverBrowser(context: WriteContext, session: SessionRow): Promise<void> {
  const previous = await browserSession(context, { evenIdle: true });
  if (!previous) return;
  if (previous.userId !== session.userId) await context.lockAlso(previous.userId);
  if (previous.userId === session.userId) {
    const sessions = context.db.updateTable('sessions');
    await sessions.set({ parentId: session.id }).where('parentId', '=', previous.id).execute();
    const parentId = session.parentId ?? previous.parentId;
    await sessions.set({ parentId }).where('id', '=', session.id).execute();
  }
  await endSession(context, previous.id);
}

export async function startSession(
  context: WriteContext,
  user: UserRow,
  columns: Partial<SessionRow>,
): Promise<{ tokens: Tokens; sessionId: string }> {
  const session = await insertSession(context, user, columns);
  await takeOverBrowser(context, session);
  const tokens = session.isHosted
    ? await issueCookieToken(context, session)
    : await issueTokens(context, session.id, session.expiresAt);
  return { tokens, sessionId: session.id };
}

const openSessionsWithToken = lookupInAnyCompany((db, hash, ago) =>
  withToken(db, hash)
    .innerJoin('users', 'users.id', 'sessions.userId')
    .where('sessionTokens.expiresAt', '>', ago(0))
    .where('sessions.opensLanyard', '=', 1)
    .where('users.status', '=', userStatus.active)
    .$castTo<SessionRow & { companyId: string }>(),
);

/** The session that a token belongs to. One that has been idle too long is ended here. */
async function findLiveSession(runtime: Runtime, token: string, lookups: Lookups | undefined) {
  const [session] = await openSessionsWithToken(runtime, hashToken(token), lookups);
  if (!session) return undefined;
  lookups?.expect(...aboutPerson(session.userId));

  const caller = { companyId: session.companyId, actor: serviceActor };
  if (session.activeAt > (await idleBefore(runtime.read(caller, lookups)))) return session;
  const expire = async (context: WriteContext): Promise<void> => {
    // The person may be at work in an application that they opened from it, so those go on. A
    // browser's is kept, closed, so that signing out there still finds them.
    const { db } = context;
    const own = { id: session.id, opensLanyard: 1 };
    const ending = session.isHosted
      ? db
          .updateTable('sessions')
          .set({ opensLanyard: 0, factors: '' })
          .where((row) => row.and(own))
          .returning('id')
      : db.deleteFrom('sessions').where('id', '=', session.id).returning('id');
    if (await ending.executeTakeFirst())
      context.audit({ subject: subjectOf(await findUser(context, session.userId)) });
  };
  await runtime.transact(caller, 'sessionExpired', expire, { people: [session.userId] });
  return undefined;
}

export const accessTokens = ({ decide }: SignInRules): Authenticator => ({
  prefix: prefixes.access,
  actorKind: 'person',
  async find(runtime, token, isActivity, request) {
    const session = await findLiveSession(runtime, token, request?.lookups);
    if (!session) return undefined;

    const { companyId, userId, id: sessionId, confirmedAt, provenAt } = session;
    const context = runtime.read({ companyId, actor: anonymous }, request?.lookups);
    const user = await findUser(context, userId);
    // A browser's token is never renewed, so each of its calls stands for a renewal.
    const renewedAt = session.isHosted && request ? placeOf(request) : undefined;
    if (!(await passesReview({ runtime, decide }, context, { session, user, renewedAt })))
      return undefined;
    if (isActivity) await inPassing(noteActivity(context, session));

    const actor = {
      ...(await actorFor(context, user)),
      ...(session.isHosted && { permissions: [] }),
      sessionId,
      confirmedAt,
      provenAt,
    };
    return { companyId, actor, station: await describeStation(context, session.stationKey) };
  },
  async permissionsOf(context, userId) {
    const user = await findUser(context, userId);
    const { denial } = await decide(context, { user, application: null, place: null });
    return denial ? [] : (await actorFor(context, user)).permissions;
  },
});

export async function refreshSession(
  { runtime, request }: OpenCall,
  { decide }: SignInRules,
  token: string,
): Promise<Tokens> {
  const found =
    token.startsWith(prefixes.refresh) && (await findLiveSession(runtime, token, request?.lookups));
  if (!found) throw refusal('unauthorized');

  const reading = runtime.read({ companyId: found.companyId, actor: anonymous, request });
  const renewedAt = placeOf(request);
  const review = { session: found, user: await findUser(reading, found.userId), renewedAt };
  if (!(await passesReview({ runtime, decide }, reading, review))) throw refusal('unauthorized');

  return runtime.write(
    { companyId: found.companyId, actor: anonymous, request },
    'tokenReused',
    async (context) => {
      const { db, now } = context;
      const stored = await db
        .selectFrom('sessionTokens')
        .select('usedAt')
        .where('hash', '=', hashToken(token))
        .executeTakeFirst();
      if (!stored) return refusal('unauthorized');
      if (stored.usedAt !== null) {
        // Two parties hold this token, and nothing says which of them is the thief.
        await endSession(context, found.id);
        context.audit({
          subject: subjectOf(await findUser(context, found.userId)),
          failure: 'tokenReused',
        });
        return refusal('unauthorized');
      }
      await db
        .updateTable('sessionTokens')
        .set({ usedAt: now })
        .where('hash', '=', hashToken(token))
        .execute();
      if (found.address !== renewedAt.address)
        await db.updateTable('sessions').set(renewedAt).where('id', '=', found.id).execute();
      return issueTokens(context, found.id, found.expiresAt);
    },
    { people: [found.userId] },
  );
}

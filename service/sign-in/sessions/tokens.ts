import { userStatus } from '#contract/people/users';
import { refusal } from '#contract/platform/core';
import type { Tokens } from '#contract/sign-in/sessions';
import { describeStation } from '#service/people/stations';
import { findUser, subjectOf, type UserRow } from '#service/people/users';
import { anonymous, hashToken, inPassing, minutes, newToken, serviceActor, type Authenticator, type InstallationDb, type OpenCall, type ReadContext, type RequestFacts, type Runtime, type WriteContext } from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import { placeOf } from '#service/sign-in/factors';
import { passesReview } from './review.ts';
import {
  actorFor,
  endSession,
  idleBefore,
  insertSession,
  liveSessions,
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

async function issueTokens(
  { db, now }: WriteContext,
  sessionId: string,
  sessionEnd: number,
): Promise<Tokens> {
  const accessToken = newToken(prefixes.access);
  const refreshToken = newToken(prefixes.refresh);
  const accessEnd = Math.min(now + accessLifetime, sessionEnd);
  await db
    .insertInto('sessionTokens')
    .values([
      { hash: hashToken(accessToken), sessionId, expiresAt: accessEnd },
      { hash: hashToken(refreshToken), sessionId, expiresAt: sessionEnd },
    ])
    .execute();
  return { accessToken, refreshToken, expiresIn: Math.floor((accessEnd - now) / 1000) };
}

/** A token that is never rotated, and ends with its session. */
export async function issueLastingToken(
  { db }: WriteContext,
  { id, expiresAt }: Pick<SessionRow, 'id' | 'expiresAt'>,
  prefix: string,
): Promise<string> {
  const token = newToken(prefix);
  await db
    .insertInto('sessionTokens')
    .values({ hash: hashToken(token), sessionId: id, expiresAt })
    .execute();
  return token;
}

/** A browser's tabs share one cookie, and would race to rotate it. It lasts as long as its session. */
async function issueCookieToken(context: WriteContext, session: SessionRow): Promise<Tokens> {
  const accessToken = await issueLastingToken(context, session, prefixes.access);
  const expiresIn = Math.floor((session.expiresAt - context.now) / 1000);
  return { accessToken, refreshToken: '', expiresIn };
}

const cookieHashOf = (request: RequestFacts | undefined): string =>
  request?.fromHostedPage ? hashToken(request.header('authorization')?.split(' ')[1] ?? '') : '';

export async function companyOfBrowser(
  installation: InstallationDb,
  request: RequestFacts,
): Promise<string | undefined> {
  const tokens = installation.selectFrom('sessionTokens').select('companyId');
  return (await tokens.where('hash', '=', cookieHashOf(request)).executeTakeFirst())?.companyId;
}

/** The session in a hosted page's cookie, even one that opens none of Lanyard's own pages. */
export async function browserSession(
  context: ReadContext,
  { evenIdle = false } = {},
): Promise<SessionRow | undefined> {
  const { db, request } = context;
  if (!request?.fromHostedPage) return undefined;
  const holder = db
    .selectFrom('sessionTokens')
    .select('sessionId')
    .where('hash', '=', cookieHashOf(request));
  const query = evenIdle ? db.selectFrom('sessions') : (await liveSessions(context)).query;
  return query.selectAll().where('id', 'in', holder).where('isHosted', '=', 1).executeTakeFirst();
}

/** A browser has one session. What the same person had opened from the last one goes on under the new. */
async function takeOverBrowser(context: WriteContext, session: SessionRow): Promise<void> {
  const previous = await browserSession(context, { evenIdle: true });
  if (!previous) return;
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

/** The session that a token belongs to. One that has been idle too long is ended here. */
async function findLiveSession(runtime: Runtime, token: string) {
  const session = await runtime.installation
    .selectFrom('sessionTokens')
    .innerJoin('sessions', 'sessions.id', 'sessionTokens.sessionId')
    .innerJoin('users', 'users.id', 'sessions.userId')
    .selectAll('sessions')
    .where('sessionTokens.hash', '=', hashToken(token))
    .where('sessionTokens.expiresAt', '>', runtime.clock())
    .where('sessions.opensLanyard', '=', 1)
    .where('users.status', '=', userStatus.active)
    .executeTakeFirst();
  if (!session) return undefined;

  const caller = { companyId: session.companyId, actor: serviceActor };
  if (session.activeAt > (await idleBefore(runtime.read(caller)))) return session;
  await runtime.transact(caller, 'sessionExpired', async (context) => {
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
  });
  return undefined;
}

export const accessTokens = ({ decide }: SignInRules): Authenticator => ({
  prefix: prefixes.access,
  actorKind: 'person',
  async find(runtime, token, isActivity, request) {
    const session = await findLiveSession(runtime, token);
    if (!session) return undefined;

    const { companyId, userId, id: sessionId, confirmedAt, provenAt } = session;
    const context = runtime.read({ companyId, actor: anonymous });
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
  const found = token.startsWith(prefixes.refresh) && (await findLiveSession(runtime, token));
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
  );
}

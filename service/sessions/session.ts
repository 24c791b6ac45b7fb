import { randomUUID } from 'node:crypto';
import { idleCountdownSeconds } from '../../contract/companies/index.ts';
import { refusal } from '../../contract/core/index.ts';
import type { FactorName } from '../../contract/factors/index.ts';
import type { Tokens } from '../../contract/sessions/index.ts';
import { userStatus } from '../../contract/users/index.ts';
import { readSettings } from '../companies/index.ts';
import {
  anonymous,
  hashToken,
  hours,
  minutes,
  newToken,
  serviceActor,
  type Actor,
  type Authenticator,
  type OpenCall,
  type ReadContext,
  type Runtime,
  type WriteContext,
} from '../core/index.ts';
import { dropSignInFlows, placeOf } from '../factors/index.ts';
import { readRoles } from '../roles/index.ts';
import { describeStation, signingKey } from '../stations/index.ts';
import {
  findUser,
  isLockedByHand,
  permissionsHeldBy,
  subjectOf,
  type UserRow,
} from '../users/index.ts';

declare module '../core/database/tables.ts' {
  interface CompanyTables {
    /** Only live sessions. Ending one deletes it with its tokens, and the audit log remembers it. */
    sessions: {
      id: string;
      userId: string;
      stationKey: string | null;
      startedAt: number;
      activeAt: number;
      confirmedAt: number | null;
      provenAt: number | null;
      address: string | null;
      userAgent: string | null;
      /** 1 in a browser, where nobody has their role's permissions. */
      isHosted: number;
      expiresAt: number;
    };
    /** A used refresh token is kept, so that its reuse is noticed. */
    sessionTokens: { hash: string; sessionId: string; expiresAt: number; usedAt: number | null };
  }
}

const accessLifetime = minutes(5);
const prefixes = { access: 'lyd_at_', refresh: 'lyd_rt_' };

export async function actorFor(context: ReadContext, user: UserRow): Promise<Actor> {
  const permissions = permissionsHeldBy(await readRoles(context), user);
  return { kind: 'person', ...subjectOf(user), permissions };
}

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

/** A browser's tabs share one cookie, and would race to rotate it. It lasts as long as its session. */
async function issueCookieToken(
  { db, now }: WriteContext,
  { id, expiresAt }: { id: string; expiresAt: number },
): Promise<Tokens> {
  const accessToken = newToken(prefixes.access);
  await db
    .insertInto('sessionTokens')
    .values({ hash: hashToken(accessToken), sessionId: id, expiresAt })
    .execute();
  return { accessToken, refreshToken: '', expiresIn: Math.floor((expiresAt - now) / 1000) };
}

export async function startSession(
  context: WriteContext,
  user: UserRow,
  { isProven }: { isProven: boolean },
): Promise<Tokens> {
  const { db, now } = context;
  await db
    .deleteFrom('sessions')
    .where('userId', '=', user.id)
    .where('expiresAt', '<', now)
    .execute();
  const session = {
    id: randomUUID(),
    userId: user.id,
    stationKey: signingKey(context.request),
    startedAt: now,
    activeAt: now,
    provenAt: isProven ? now : null,
    ...placeOf(context.request),
    isHosted: Number(context.request?.fromHostedPage ?? false),
    expiresAt: now + hours((await readSettings(context)).sessionHours),
  };
  await db.insertInto('sessions').values(session).execute();
  return session.isHosted
    ? issueCookieToken(context, session)
    : issueTokens(context, session.id, session.expiresAt);
}

export async function endSession({ db }: WriteContext, sessionId: string): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('sessions')
    .where('id', '=', sessionId)
    .executeTakeFirst();
  return numDeletedRows > 0;
}

/** Also drops the sign-ins that they have begun. Says how many sessions there were. */
export async function endSessionsOf(
  context: WriteContext,
  user: UserRow,
  { keepsOwn = false } = {},
): Promise<number> {
  await dropSignInFlows(context, user.id);
  const ended = await context.db
    .deleteFrom('sessions')
    .where('userId', '=', user.id)
    .where('id', '!=', (keepsOwn && context.actor.sessionId) || '')
    .returning('expiresAt')
    .execute();
  return ended.filter(({ expiresAt }) => expiresAt > context.now).length;
}

/** Whoever knew the old secret is signed out. An operator who changes their own stays in. */
export async function endSessionsAfterReset(
  context: WriteContext,
  user: UserRow,
  changed: FactorName[],
): Promise<void> {
  if (changed.some((factor) => factor !== 'badge'))
    await endSessionsOf(context, user, { keepsOwn: true });
}

export async function secondsUntilWarning(context: ReadContext, activeAt: number): Promise<number> {
  return (await readSettings(context)).idleSeconds - (context.now - activeAt) / 1000;
}

export async function isIdleTooLong(context: ReadContext, activeAt: number): Promise<boolean> {
  return (await secondsUntilWarning(context, activeAt)) <= -idleCountdownSeconds;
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
    .where('users.status', '=', userStatus.active)
    .executeTakeFirst();
  if (!session) return undefined;

  const caller = { companyId: session.companyId, actor: serviceActor };
  if (!(await isIdleTooLong(runtime.read(caller), session.activeAt))) return session;
  await runtime.transact(caller, 'sessionExpired', async (context) => {
    if (await endSession(context, session.id))
      context.audit({ subject: subjectOf(await findUser(context, session.userId)) });
  });
  return undefined;
}

export const accessTokens: Authenticator = {
  prefix: prefixes.access,
  actorKind: 'person',

  async find(runtime, token, isActivity) {
    const session = await findLiveSession(runtime, token);
    if (!session) return undefined;
    const { companyId, userId, id: sessionId, confirmedAt, provenAt } = session;
    const context = runtime.read({ companyId, actor: anonymous });
    // To the second, so that a burst of calls waits for the disk once.
    if (isActivity && context.now - session.activeAt >= 1000)
      await context.db
        .updateTable('sessions')
        .set({ activeAt: context.now })
        .where('id', '=', sessionId)
        .execute();
    const actor = {
      ...(await actorFor(context, await findUser(context, userId))),
      ...(session.isHosted && { permissions: [] }),
      sessionId,
      confirmedAt,
      provenAt,
    };
    return { companyId, actor, station: await describeStation(context, session.stationKey) };
  },

  async permissionsOf(context, userId) {
    const user = await findUser(context, userId);
    const isOut = user.status !== userStatus.active || isLockedByHand(user, context.now);
    return isOut ? [] : (await actorFor(context, user)).permissions;
  },
};

export async function refreshSession(
  { runtime, request }: OpenCall,
  token: string,
): Promise<Tokens> {
  const found = token.startsWith(prefixes.refresh) && (await findLiveSession(runtime, token));
  if (!found) throw refusal('unauthorized');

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
      return issueTokens(context, found.id, found.expiresAt);
    },
  );
}

import { randomUUID } from 'node:crypto';
import { refusal } from '../../contract/core/index.ts';
import type { FactorName } from '../../contract/factors/index.ts';
import type { Tokens } from '../../contract/sessions/index.ts';
import { userStatus } from '../../contract/users/index.ts';
import {
  anonymous,
  hashToken,
  hours,
  minutes,
  newToken,
  type Actor,
  type Authenticator,
  type InstallationDb,
  type OpenCall,
  type ReadContext,
  type WriteContext,
} from '../core/index.ts';
import { readRoles, roleIn } from '../roles/index.ts';
import { describeStation, signingKey } from '../stations/index.ts';
import { findUser, subjectOf, type UserRow } from '../users/index.ts';

declare module '../core/database/tables.ts' {
  interface CompanyTables {
    /** Only live sessions. Ending one deletes it with its tokens, and the audit log remembers it. */
    sessions: {
      id: string;
      userId: string;
      stationKey: string | null;
      startedAt: number;
      confirmedAt: number | null;
      expiresAt: number;
    };
    /** A used refresh token is kept, so that its reuse is noticed. */
    sessionTokens: { hash: string; sessionId: string; expiresAt: number; usedAt: number | null };
  }
}

const accessLifetime = minutes(5);
const sessionLifetime = hours(12);
const prefixes = { access: 'lyd_at_', refresh: 'lyd_rt_' };

export async function actorFor(context: ReadContext, user: UserRow): Promise<Actor> {
  const { permissions } = roleIn(await readRoles(context), user.roleId);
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

export async function startSession(context: WriteContext, user: UserRow): Promise<Tokens> {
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
    expiresAt: now + sessionLifetime,
  };
  await db.insertInto('sessions').values(session).execute();
  return issueTokens(context, session.id, session.expiresAt);
}

export async function endSession({ db }: WriteContext, sessionId: string): Promise<void> {
  await db.deleteFrom('sessions').where('id', '=', sessionId).execute();
}

/** Whoever knew the old secret is signed out. An operator who changes their own stays in. */
export async function endSessionsAfterReset(
  { db, actor }: WriteContext,
  user: UserRow,
  changed: FactorName[],
): Promise<void> {
  if (changed.every((factor) => factor === 'badge')) return;
  await db
    .deleteFrom('sessions')
    .where('userId', '=', user.id)
    .where('id', '!=', actor.sessionId ?? '')
    .execute();
}

function findLiveToken(installation: InstallationDb, token: string, now: number) {
  return installation
    .selectFrom('sessionTokens')
    .innerJoin('sessions', 'sessions.id', 'sessionTokens.sessionId')
    .innerJoin('users', 'users.id', 'sessions.userId')
    .select([
      'sessions.companyId',
      'sessions.userId',
      'sessions.expiresAt',
      'sessions.stationKey',
      'sessions.confirmedAt',
      'sessionTokens.sessionId',
    ])
    .where('sessionTokens.hash', '=', hashToken(token))
    .where('sessionTokens.expiresAt', '>', now)
    .where('users.status', '=', userStatus.active)
    .executeTakeFirst();
}

export const accessTokens: Authenticator = {
  prefix: prefixes.access,
  async find(runtime, token) {
    const found = await findLiveToken(runtime.installation, token, runtime.clock());
    if (!found) return undefined;
    const { companyId, userId, sessionId, confirmedAt } = found;
    const context = runtime.read({ companyId, actor: anonymous });
    const actor = {
      ...(await actorFor(context, await findUser(context, userId))),
      sessionId,
      confirmedAt,
    };
    return { companyId, actor, station: await describeStation(context, found.stationKey) };
  },
};

export async function refreshSession(
  { runtime, request }: OpenCall,
  token: string,
): Promise<Tokens> {
  const found =
    token.startsWith(prefixes.refresh) &&
    (await findLiveToken(runtime.installation, token, runtime.clock()));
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
        await endSession(context, found.sessionId);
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
      return issueTokens(context, found.sessionId, found.expiresAt);
    },
  );
}

import Bowser from 'bowser';
import type { Session, SessionFilter } from '#contract/access/session-report';
import { describeStation } from '#service/people/stations';
import { fullName } from '#service/people/users';
import { isAmong, isoTime, matchesSearch, type ReadContext } from '#service/platform/core';
import { factorsOfSession, liveSessions, type SessionRow } from '#service/sign-in/sessions';

/** In an object, since awaiting a query would try to run it. */
export async function matchingSessions(context: ReadContext, filter: SessionFilter) {
  const { search, kind, uniqueUserId, applicationId, address, startedBefore } = filter;
  let { query } = await liveSessions(context);
  if (kind) query = query.where('applicationId', kind === 'application' ? 'is not' : 'is', null);
  if (kind && kind !== 'application')
    query = query.where('isHosted', '=', Number(kind === 'browser'));
  if (uniqueUserId) query = query.where('userId', '=', uniqueUserId);
  if (applicationId) query = query.where('applicationId', '=', applicationId);
  if (address) query = query.where('address', 'in', [address, `::ffff:${address}`]);
  if (startedBefore) query = query.where('startedAt', '<', Date.parse(startedBefore));
  if (search) {
    const people = context.db
      .selectFrom('users')
      .select('id')
      .where(await matchesSearch(context, 'users', search));
    query = query.where('userId', 'in', people);
  }
  return { query, newestFirst: query.selectAll().orderBy('startedAt', 'desc').orderBy('id') };
}

function browserOf(userAgent: string | null): string | null {
  if (!userAgent) return null;
  const { browser, os } = Bowser.parse(userAgent);
  return [browser.name, os.name].filter(Boolean).join(', ') || null;
}

export async function presentSessions(
  context: ReadContext,
  rows: SessionRow[],
): Promise<Session[]> {
  const { db, actor } = context;
  const ids = rows.flatMap(({ userId, actingForId }) => [userId, actingForId ?? userId]);
  const users = await db
    .selectFrom('users')
    .selectAll()
    .where(isAmong(context, 'id', ids))
    .execute();
  const people = new Map<string | null, { fullName: string; userName: string }>(
    users.map((user) => [user.id, { fullName: fullName(user), userName: user.userName }]),
  );
  const applications = await db.selectFrom('applications').select(['id', 'name']).execute();
  const stations = new Map<string | null, string | undefined>();
  for (const key of new Set(rows.map(({ stationKey }) => stationKey)))
    stations.set(key, await describeStation(context, key));

  return rows.map((row) => ({
    sessionId: row.id,
    kind: row.applicationId ? 'application' : row.isHosted ? 'browser' : 'console',
    isCurrent: row.id === actor.sessionId,
    uniqueUserId: row.userId,
    ...(people.get(row.userId) ?? { fullName: '', userName: '' }),
    actingFor: people.get(row.actingForId)?.fullName ?? null,
    application: applications.find(({ id }) => id === row.applicationId)?.name ?? null,
    station: stations.get(row.stationKey) ?? null,
    browser: browserOf(row.userAgent),
    address: row.address,
    factors: factorsOfSession(row),
    startedAt: isoTime(row.startedAt),
    activeAt: isoTime(row.activeAt),
    expiresAt: isoTime(row.expiresAt),
  }));
}

export async function listSessions(
  context: ReadContext,
  filter: SessionFilter,
): Promise<Session[]> {
  const { newestFirst } = await matchingSessions(context, filter);
  return presentSessions(context, await newestFirst.execute());
}

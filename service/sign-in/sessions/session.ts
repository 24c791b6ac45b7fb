import { randomUUID } from 'node:crypto';
import { idleCountdownSeconds } from '#contract/platform/companies';
import { refusal } from '#contract/platform/core';
import { factorName, type FactorName } from '#contract/sign-in/factors';
import { readRoles } from '#service/people/roles';
import { signingKey } from '#service/people/stations';
import { isOneOf, permissionsHeldBy, subjectOf, type UserRow } from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import {
  defer,
  firstRow,
  hours,
  insertMany,
  isAmong,
  lookup,
  minutes,
  type Actor,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { dropSignInFlows, placeOf } from '#service/sign-in/factors';

export interface SessionRow {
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
  /** 1 at the console that runs the embedded service. */
  isAtEmbeddedConsole: number;
  /** Those given at sign-in and since, in order, with commas between them. */
  factors: string;
  /** 0 for one that has met only an application's policy, and so opens none of Lanyard's pages. */
  opensLanyard: number;
  /** For one that an application holds, with tokens of its own protocol. It never goes idle. */
  applicationId: string | null;
  /** Whom the person is, to that application, by a delegation. */
  actingForId: string | null;
  /** The session that it was opened from, and ends with. */
  parentId: string | null;
  expiresAt: number;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    /** Only live sessions. Ending one deletes it with its tokens, and the audit log remembers it. */
    sessions: SessionRow;
  }
}

export const factorsOfSession = ({ factors }: SessionRow): FactorName[] =>
  factors.split(',').flatMap((name) => factorName.safeParse(name).data ?? []);

export function ownSession({ db, actor }: ReadContext): Promise<SessionRow> {
  return db
    .selectFrom('sessions')
    .selectAll()
    .where('id', '=', actor.sessionId ?? '')
    .executeTakeFirstOrThrow(() => refusal('unauthorized'));
}

/** What the caller has given in their session, at sign-in and since. */
export async function provenInSession(context: ReadContext): Promise<FactorName[]> {
  return factorsOfSession(await ownSession(context));
}

export async function actorFor(context: ReadContext, user: UserRow): Promise<Actor> {
  const permissions = permissionsHeldBy(await readRoles(context), user);
  return { kind: 'person', ...subjectOf(user), permissions };
}

export async function insertSession(
  context: WriteContext,
  { id: userId }: Pick<UserRow, 'id'>,
  columns: Partial<SessionRow>,
): Promise<SessionRow> {
  const { now } = context;
  const session: SessionRow = {
    id: randomUUID(),
    userId,
    stationKey: signingKey(context.request),
    ...{ startedAt: now, activeAt: now, confirmedAt: null, provenAt: null },
    ...placeOf(context.request),
    isHosted: Number(context.request?.fromHostedPage ?? false),
    isAtEmbeddedConsole: Number(context.request?.fromLauncher ?? false),
    ...{ factors: '', opensLanyard: 1, applicationId: null, actingForId: null, parentId: null },
    expiresAt: now + hours((await readSettings(context)).sessionHours),
    ...columns,
  };
  await insertMany(context, 'sessions', [session], { isDeferred: true });
  return session;
}

/** Also ends those that were opened from them. Gives the person of each that has ended. */
export async function endSessions(context: WriteContext, ids: string[]): Promise<string[]> {
  const endWhere = (column: 'id' | 'parentId', values: string[]) =>
    context.db
      .deleteFrom('sessions')
      .where(isAmong(context, column, values))
      .returning(['id', 'userId'])
      .execute();
  const ended = await endWhere('id', ids);
  for (let parents = ids; parents.length > 0;) {
    const opened = await endWhere('parentId', parents);
    ended.push(...opened);
    parents = opened.map(({ id }) => id);
  }
  return ended.map(({ userId }) => userId);
}

/** Says how many that came to. */
export const endSession = async (context: WriteContext, sessionId: string): Promise<number> =>
  (await endSessions(context, [sessionId])).length;

/** Ends those at a station, or one person's there, with all that were opened from them. Says how many. */
export async function endSessionsAt(
  context: WriteContext,
  values: { stationKey: string | null; userId?: string },
): Promise<number> {
  if (!values.stationKey) return 0;
  const sessions = await context.db
    .selectFrom('sessions')
    .select('id')
    .where((row) => row.and(values))
    .execute();
  await endSessions(
    context,
    sessions.map(({ id }) => id),
  );
  return sessions.length;
}

/** Also drops the sign-ins that they have begun. Gives the person of each session that was open. */
export async function endSessionsOfAll(
  context: WriteContext,
  users: Pick<UserRow, 'id'>[],
  { keepsOwn = false } = {},
): Promise<string[]> {
  await dropSignInFlows(context, users);
  const ended = await context.db
    .deleteFrom('sessions')
    .where(isOneOf(context, users))
    .where('id', '!=', (keepsOwn && context.actor.sessionId) || '')
    .returning(['userId', 'expiresAt'])
    .execute();
  return ended.filter(({ expiresAt }) => expiresAt > context.now).map(({ userId }) => userId);
}

/** Says how many there were. */
export const endSessionsOf = async (
  context: WriteContext,
  user: UserRow,
  options?: { keepsOwn: boolean },
): Promise<number> => (await endSessionsOfAll(context, [user], options)).length;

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

/** A session that was last active before this has been idle too long. */
export async function idleBefore(context: ReadContext): Promise<number> {
  const { idleSeconds } = await readSettings(context);
  return context.now - (idleSeconds + idleCountdownSeconds) * 1000;
}

export async function liveSessions(context: ReadContext) {
  const earliest = await idleBefore(context);
  const query = context.db
    .selectFrom('sessions')
    .where('sessions.expiresAt', '>', context.now)
    .where((row) => row('activeAt', '>', earliest).or('sessions.applicationId', 'is not', null));
  return { query };
}

/** The same test, for a row that has been read. */
export async function ifLive(
  context: ReadContext,
  session: SessionRow | undefined,
): Promise<SessionRow | undefined> {
  if (!session || session.expiresAt <= context.now) return undefined;
  const isAwake = session.applicationId !== null || session.activeAt > (await idleBefore(context));
  return isAwake ? session : undefined;
}

export const sessionWithId = lookup(
  (db, id) => db.selectFrom('sessions').selectAll().where('id', '=', id),
  firstRow,
);

export async function noteActivity({ db, now }: ReadContext, session: SessionRow): Promise<void> {
  // To the second, so that a burst of calls waits for the disk once. An application's never goes idle.
  if (now - session.activeAt >= (session.applicationId ? minutes(1) : 1000))
    await defer(db, db.updateTable('sessions').set({ activeAt: now }).where('id', '=', session.id));
}

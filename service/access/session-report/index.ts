import { sessionReport } from '#contract/access/session-report';
import { refusal } from '#contract/platform/core';
import type { Feature } from '#service/feature';
import { readRoles } from '#service/people/roles';
import { findManagedUser, findUsers, mayManage, subjectOf } from '#service/people/users';
import { countOf, handle, rowsOnPage, type Handler } from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';
import { endSession, endSessions } from '#service/sign-in/sessions';
import { listSessions, matchingSessions, presentSessions } from './report.ts';

export { listSessions };

const sessionExport = shortExportable(sessionReport.list, 'sessions', listSessions, {
  Person: (session) => session.fullName,
  'User name': (session) => session.userName,
  Kind: (session) => session.kind,
  Application: (session) => session.application,
  'Acting for': (session) => session.actingFor,
  Station: (session) => session.station,
  Browser: (session) => session.browser,
  Address: (session) => session.address,
  Factors: (session) => session.factors.join(' + '),
  Started: (session) => session.startedAt,
  'Last active': (session) => session.activeAt,
  Ends: (session) => session.expiresAt,
});

const sessionReportHandlers: Handler[] = [
  handle(sessionReport.list, async ({ page, pageSize, ...filter }, context) => {
    const { query, newestFirst } = await matchingSessions(context, filter);
    const rows = await rowsOnPage(newestFirst, { page, pageSize });
    return { rows: await presentSessions(context, rows), total: await countOf(query) };
  }),

  handle(sessionReport.end, async ({ sessionId }, context) => {
    const { newestFirst } = await matchingSessions(context, {});
    const rows = await newestFirst.where('id', '=', sessionId).execute();
    const [session] = await presentSessions(context, rows);
    if (!session) throw refusal('sessionNotFound');
    const user = await findManagedUser(context, session.uniqueUserId);
    const sessions = await endSession(context, sessionId);
    const detail = { sessions, application: session.application ?? undefined };
    context.audit({ subject: subjectOf(user), detail });
  }),

  handle(sessionReport.endMatching, async (filter, context) => {
    const { newestFirst } = await matchingSessions(context, filter);
    const rows = await newestFirst.where('id', '!=', context.actor.sessionId ?? '').execute();
    const [roles, people] = [
      await readRoles(context),
      await findUsers(
        context,
        rows.map(({ userId }) => userId),
      ),
    ];
    const managed = people.filter((user) => mayManage(context, roles, user));
    const managedIds = new Set(managed.map(({ id }) => id));
    const ending = rows.filter(({ userId }) => managedIds.has(userId)).map(({ id }) => id);
    const ended = await endSessions(context, ending);
    const byPerson = Map.groupBy(ended, (userId) => userId);
    for (const user of managed) {
      const detail = {
        sessions: byPerson.get(user.id)?.length ?? 0,
        filter: JSON.stringify(filter),
      };
      context.audit({ subject: subjectOf(user), detail });
    }
    return { ended: ended.length, leftAbove: rows.length - ending.length };
  }),
];

export const sessionReportFeature: Feature = {
  start: () => ({ handlers: sessionReportHandlers, exports: [sessionExport] }),
};

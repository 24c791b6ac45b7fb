import { sessionReport } from '#contract/access/session-report';
import { refusal } from '#contract/platform/core';
import type { Feature } from '#service/feature';
import { findManagedUser, findUser, subjectOf, userPresenter } from '#service/people/users';
import { countOf, handle, rowsOnPage, type Handler } from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';
import { endSession } from '#service/sign-in/sessions';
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
    const present = await userPresenter(context);
    const outcome = { ended: 0, leftAbove: 0 };
    for (const [userId, sessions] of Map.groupBy(rows, (row) => row.userId)) {
      const user = await findUser(context, userId);
      if (!present(user).canManage) {
        outcome.leftAbove += sessions.length;
        continue;
      }
      let ended = 0;
      for (const { id } of sessions) ended += await endSession(context, id);
      outcome.ended += ended;
      const detail = { sessions: ended, filter: JSON.stringify(filter) };
      context.audit({ subject: subjectOf(user), detail });
    }
    return outcome;
  }),
];

export const sessionReportFeature: Feature = {
  start: () => ({ handlers: sessionReportHandlers, exports: [sessionExport] }),
};

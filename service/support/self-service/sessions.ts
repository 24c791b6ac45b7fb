import { refusal } from '#contract/platform/core';
import { selfService } from '#contract/support/self-service';
import { listSessions } from '#service/access/session-report';
import { signedInUser, subjectOf } from '#service/people/users';
import { handle, type Handler, type ReadContext } from '#service/platform/core';
import { endSession } from '#service/sign-in/sessions';

const ownSessions = async (context: ReadContext) =>
  listSessions(context, { uniqueUserId: (await signedInUser(context)).id });

export const ownSessionHandlers: Handler[] = [
  handle(selfService.sessions, async (_, context) => ({ rows: await ownSessions(context) })),

  handle(selfService.endSessions, async ({ sessionId }, context) => {
    const others = (await ownSessions(context)).filter(({ isCurrent }) => !isCurrent);
    const chosen = others.filter(
      (session) => session.sessionId === (sessionId ?? session.sessionId),
    );
    if (sessionId && chosen.length === 0) throw refusal('sessionNotFound');
    for (const session of chosen) await endSession(context, session.sessionId);
    const subject = subjectOf(await signedInUser(context));
    context.audit({ event: 'ownSessionsEnded', subject, detail: { sessions: chosen.length } });
    return { ended: chosen.length };
  }),
];

import Bowser from 'bowser';
import { refusal } from '../../contract/core/index.ts';
import { selfService, type OwnSession } from '../../contract/self-service/index.ts';
import { handle, isoTime, type Handler, type ReadContext } from '../core/index.ts';
import { endSession, isIdleTooLong } from '../sessions/index.ts';
import { describeStation } from '../stations/index.ts';
import { signedInUser, subjectOf } from '../users/index.ts';

function browserOf(userAgent: string | null): string | null {
  if (!userAgent) return null;
  const { browser, os } = Bowser.parse(userAgent);
  return [browser.name, os.name].filter(Boolean).join(', ') || null;
}

async function ownSessions(context: ReadContext): Promise<OwnSession[]> {
  const { db, actor, now } = context;
  const rows = await db
    .selectFrom('sessions')
    .selectAll()
    .where('userId', '=', actor.id)
    .where('expiresAt', '>', now)
    .orderBy('activeAt', 'desc')
    .execute();
  const live: OwnSession[] = [];
  for (const { id, stationKey, userAgent, address, startedAt, activeAt } of rows) {
    if (await isIdleTooLong(context, activeAt)) continue;
    live.push({
      sessionId: id,
      isCurrent: id === actor.sessionId,
      station: (await describeStation(context, stationKey)) ?? null,
      browser: browserOf(userAgent),
      address,
      startedAt: isoTime(startedAt),
      activeAt: isoTime(activeAt),
    });
  }
  return live;
}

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

// Who is at which desk, and what has been passed over. Both are stored, so any desk can go on.
import { randomUUID } from 'node:crypto';
import { refusal } from '../../../contract/core/index.ts';
import type { LineStep, PlaceInLine } from '../../../contract/epcs/index.ts';
import { hashToken, minutes, type ReadContext, type WriteContext } from '../../core/index.ts';

declare module '../../core/database/tables.ts' {
  interface CompanyTables {
    lineSkips: { userId: string; step: LineStep };
    lineDesks: {
      sessionId: string;
      userId: string;
      operator: string;
      station: string;
      expiresAt: number;
      /** Set once the screen has been handed to the person. */
      turnHash: string | null;
      turnEndsAt: number | null;
    };
  }
}

const lasts = { claim: minutes(1), turn: minutes(20) };

const ownDesk = ({ db, actor }: ReadContext) =>
  db
    .selectFrom('lineDesks')
    .selectAll()
    .where('sessionId', '=', actor.sessionId ?? '');

export const otherDesks = ({ db, actor, now }: ReadContext) =>
  db
    .selectFrom('lineDesks')
    .selectAll()
    .where('sessionId', '!=', actor.sessionId ?? '')
    .where('expiresAt', '>', now);

export async function isAtOwnDesk(context: ReadContext, userId: string): Promise<boolean> {
  const desk = await ownDesk(context).executeTakeFirst();
  return desk?.userId === userId && desk.expiresAt > context.now;
}

/** Gives the other desk that has them too. It warns and does not lock, since a desk may have crashed. */
export async function seatAtDesk(
  context: WriteContext,
  userId: string,
): Promise<PlaceInLine['otherDesk']> {
  const { db, actor, now } = context;
  const sessionId = actor.sessionId ?? '';
  await db
    .deleteFrom('lineDesks')
    .where((desk) =>
      desk.or([
        desk('expiresAt', '<', now - lasts.turn),
        desk('sessionId', '=', sessionId).and('userId', '!=', userId),
      ]),
    )
    .execute();
  const expiresAt = now + lasts.claim;
  await db
    .insertInto('lineDesks')
    .values({ sessionId, userId, operator: actor.name, station: context.station ?? '', expiresAt })
    .onConflict((conflict) => conflict.column('sessionId').doUpdateSet({ expiresAt }))
    .execute();
  return (await otherDesks(context).where('userId', '=', userId).executeTakeFirst()) ?? null;
}

export async function beginTurn(context: WriteContext, userId: string): Promise<string> {
  await seatAtDesk(context, userId);
  const [turnId, turnEndsAt] = [randomUUID(), context.now + lasts.turn];
  await context.db
    .updateTable('lineDesks')
    .set({ turnHash: hashToken(turnId), turnEndsAt, expiresAt: turnEndsAt })
    .where('sessionId', '=', context.actor.sessionId ?? '')
    .execute();
  return turnId;
}

export async function userIdOfTurn(context: ReadContext, turnId: string): Promise<string> {
  const desk = await ownDesk(context)
    .where('turnHash', '=', hashToken(turnId))
    .where('turnEndsAt', '>', context.now)
    .executeTakeFirst();
  if (!desk) throw refusal('flowExpired');
  return desk.userId;
}

export async function setSkipped(
  { db }: WriteContext,
  userId: string,
  step: LineStep,
  isSkipped: boolean,
): Promise<void> {
  await db.deleteFrom('lineSkips').where('userId', '=', userId).where('step', '=', step).execute();
  if (isSkipped) await db.insertInto('lineSkips').values({ userId, step }).execute();
}

export async function skippedBy({ db }: ReadContext, userId: string): Promise<LineStep[]> {
  return (
    await db.selectFrom('lineSkips').select('step').where('userId', '=', userId).execute()
  ).map(({ step }) => step);
}

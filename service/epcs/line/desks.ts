// Who is at which desk, and what has been passed over. Both are stored, so any desk can go on.
import { randomUUID } from 'node:crypto';
import type { LineStep, PlaceInLine } from '#contract/epcs';
import { refusal } from '#contract/platform/core';
import {
  hashToken,
  hours,
  minutes,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';

declare module '#service/platform/core' {
  interface CompanyTables {
    lineSkips: { userId: string; step: LineStep; endsAt: number | null };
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

const lasts = { claim: minutes(1), turn: minutes(20), skip: hours(12) };

const ownDesk = ({ db, actor }: ReadContext) =>
  db
    .selectFrom('lineDesks')
    .selectAll()
    .where('sessionId', '=', actor.sessionId ?? '');

/** An earlier session of the caller's at this station is this desk, and one that has ended is none. */
export const otherDesks = ({ db, actor, now, station }: ReadContext) =>
  db
    .selectFrom('lineDesks')
    .selectAll()
    .where('sessionId', '!=', actor.sessionId ?? '')
    .where('expiresAt', '>', now)
    .where((desk) => desk.not(desk.and({ operator: actor.name, station: station ?? '-' })))
    .where('sessionId', 'in', db.selectFrom('sessions').select('id'));

export async function leaveDesk({ db, actor }: WriteContext): Promise<void> {
  await db
    .deleteFrom('lineDesks')
    .where('sessionId', '=', actor.sessionId ?? '')
    .execute();
}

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

export async function takeUp({ db }: WriteContext, userId: string, step: LineStep): Promise<void> {
  await db.deleteFrom('lineSkips').where('userId', '=', userId).where('step', '=', step).execute();
}

/** A badge that was left at home is asked for again tomorrow. Someone who declined is not pressed. */
export async function skip(
  context: WriteContext,
  userId: string,
  step: LineStep,
  { isDeclined = false } = {},
): Promise<void> {
  await takeUp(context, userId, step);
  const endsAt = isDeclined ? null : context.now + lasts.skip;
  await context.db.insertInto('lineSkips').values({ userId, step, endsAt }).execute();
}

export const standingSkips = ({ db, now }: ReadContext) =>
  db
    .selectFrom('lineSkips')
    .where((row) => row.or([row('endsAt', 'is', null), row('endsAt', '>', now)]));

export async function skippedBy(context: ReadContext, userId: string): Promise<LineStep[]> {
  const rows = await standingSkips(context).select('step').where('userId', '=', userId).execute();
  return rows.map(({ step }) => step);
}

import { sql, type SqlBool } from 'kysely';
import { approvals, signingOrder } from '#contract/epcs';
import { refusal, Refusal } from '#contract/platform/core';
import { findUser, subjectOf } from '#service/people/users';
import {
  handle,
  handleInSteps,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import type { Factors } from '#service/sign-in/factors';
import { findEntry, idsOnRoster, readRoster } from '../roster/prescriber.ts';
import { circumstancesOf, presentEntry } from '../roster/standing.ts';
import {
  demandSeat,
  readEpcsSettings,
  rulesIn,
  seatsOf,
  signingSeats,
  stampOf,
} from '../settings.ts';
import { prepareSignature } from '../signature.ts';
import { listChanges, mayHaveChanges } from './changes.ts';
import { draftList, findOpenList, signaturesOn, signersForOthers, signList } from './lists.ts';
import { presentSuspension, suspend, suspensionsByAge } from './suspensions.ts';
import { voidList } from './voiding.ts';

export const uncountersigned = (context: ReadContext) =>
  suspensionsByAge(context).where('countersigned', 'is', null);

async function suspendByHand(
  context: WriteContext,
  userId: string,
  note: string,
): Promise<Record<string, never>> {
  const entry = await findEntry(context, userId);
  if (entry.grantedAt === null && !entry.listId) throw refusal('nothingToSuspend');
  await suspend(context, entry, 'byHand', note);
  return {};
}

async function findUncountersigned(context: ReadContext, suspensionId: string) {
  const row = await uncountersigned(context).where('id', '=', suspensionId).executeTakeFirst();
  if (!row) throw refusal('suspensionNotFound');
  return presentSuspension(context, row);
}

/** Each is the condition of an index. */
const mayBeWaiting = [
  sql<SqlBool>`(granted_at is null and record like '%"terms":{%')`,
  sql<SqlBool>`list_id is not null`,
  mayHaveChanges,
];

export function approvalHandlers(factors: Factors): Handler[] {
  return [
    handle(approvals.queue, async (_, context) => {
      const around = await circumstancesOf(context);
      const roster = await readRoster(context, await idsOnRoster(context, ...mayBeWaiting));
      const order = around.rules ? signingOrder[around.rules.mode] : [];
      const on = (listId: string | null) =>
        roster
          .filter((entry) => entry.listId === listId)
          .map((entry) => presentEntry(entry, around));
      const open = await context.db
        .selectFrom('approvalLists')
        .selectAll()
        .where('state', '=', 'open')
        .orderBy('begunAt')
        .execute();
      const suspensions = await uncountersigned(context).execute();
      return {
        ready: on(null).filter(({ isReadyForApproval }) => isReadyForApproval),
        lists: open.map((list) => {
          const signatures = signaturesOn(list);
          return {
            listId: list.id,
            prescribers: on(list.id),
            signatures,
            remaining: order.slice(signatures.length),
          };
        }),
        suspensions: await Promise.all(suspensions.map((row) => presentSuspension(context, row))),
        changes: await listChanges(context, factors, roster),
        order,
        ownSeats: seatsOf(around.rules, context.actor.id),
        signerIds: around.rules ? signersForOthers(around.rules) : [],
      };
    }),

    handleInSteps(approvals.beginList, async ({ prescribers, answers }, reading) => {
      const sign = await prepareSignature(reading, factors, answers);
      return async (context) => {
        const list = await draftList(context, prescribers);
        const signed = await signList(context, list, sign);
        return signed instanceof Refusal ? signed : { listId: list.id };
      };
    }),

    handleInSteps(approvals.signList, async ({ listId, signatures, answers }, reading) => {
      const sign = await prepareSignature(reading, factors, answers);
      return async (context) => {
        const list = await findOpenList(context, listId);
        if (signaturesOn(list).length !== signatures) throw refusal('listMovedOn', { listId });
        return signList(context, list, sign);
      };
    }),

    handle(approvals.rejectList, async ({ listId, note }, context) => {
      await findOpenList(context, listId);
      demandSeat(context, rulesIn(await readEpcsSettings(context)), signingSeats);
      await voidList(context, listId, { because: 'rejected', note });
    }),

    handle(approvals.suspend, ({ uniqueUserId, note }, context) =>
      suspendByHand(context, uniqueUserId, note),
    ),
    handle(approvals.suspendOwn, ({ note }, context) =>
      suspendByHand(context, context.actor.id ?? '', note),
    ),

    handleInSteps(approvals.countersign, async ({ suspensionId, answers }, reading) => {
      const sign = await prepareSignature(reading, factors, answers);
      return async (context) => {
        const { uniqueUserId, made } = await findUncountersigned(context, suspensionId);
        const subject = subjectOf(await findUser(context, uniqueUserId));
        context.concerns(subject);
        demandSeat(context, rulesIn(await readEpcsSettings(context)), signingSeats);
        if (made.byId === context.actor.id) throw refusal('sameSigner');
        const signature = await sign(context);
        if (signature instanceof Refusal) return signature;
        const countersigned = JSON.stringify(stampOf(context));
        await context.db
          .updateTable('suspensions')
          .set({ countersigned })
          .where('id', '=', suspensionId)
          .execute();
        context.audit({ subject, detail: { suspensionId, factors: signature.factors } });
        return {};
      };
    }),
  ];
}

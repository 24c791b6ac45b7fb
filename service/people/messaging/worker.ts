import { setTimeout as pause } from 'node:timers/promises';
import type { Worker, Runtime } from '#service/platform/core';
import { claimLastsMs, deliver, type ClaimedMessage } from './deliver.ts';

const mostAtOnce = 24;

/** A provider that hangs ties up only its own lane: one channel of one company. */
const mostInLane = 4;

/** How soon a new message is noticed while slow ones are still on their way. */
const lookEveryMs = 200;

type Lane = Pick<ClaimedMessage, 'companyId' | 'channel'>;

const isSameLane = (a: Lane, b: Lane): boolean =>
  a.companyId === b.companyId && a.channel === b.channel;

/** Takes the message that will be useless soonest, so that a code overtakes a run of invitations. */
async function claimNext(
  { installation, clock }: Runtime,
  busy: Lane[],
): Promise<ClaimedMessage | undefined> {
  const full = busy.filter(
    (lane) => busy.filter((other) => isSameLane(lane, other)).length >= mostInLane,
  );
  for (;;) {
    const now = clock();
    const due = await installation
      .selectFrom('messages')
      .select(['id', 'tries'])
      .where('dueAt', '<=', now)
      .where((row) =>
        row.and(
          full.map(({ companyId, channel }) =>
            row('companyId', '!=', companyId).or('channel', '!=', channel),
          ),
        ),
      )
      .orderBy('usefulUntil')
      .orderBy('position')
      .limit(1)
      .executeTakeFirst();
    if (!due) return undefined;

    // It matches nothing if another instance has been quicker.
    const claimed = await installation
      .updateTable('messages')
      .set({ tries: due.tries + 1, dueAt: now + claimLastsMs })
      .where('id', '=', due.id)
      .where('tries', '=', due.tries)
      .where('dueAt', '<=', now)
      .returningAll()
      .executeTakeFirst();
    if (claimed) return claimed;
  }
}

/** Goes on until nothing is due and nothing is on its way. */
export const deliverMessages: Worker = async (runtime, stopping) => {
  const underWay = new Map<ClaimedMessage, Promise<unknown>>();
  const faults: unknown[] = [];
  try {
    for (;;) {
      const busy = [...underWay.keys()];
      const hasRoom = !stopping.aborted && busy.length < mostAtOnce;
      const message = hasRoom ? await claimNext(runtime, busy) : undefined;
      if (message) {
        const authRequest = deliver(runtime, message, stopping)
          .catch((fault: unknown) => faults.push(fault))
          .finally(() => underWay.delete(message));
        underWay.set(message, authRequest);
      } else if (busy.length === 0) break;
      else if (underWay.size === busy.length)
        await Promise.race([...underWay.values(), pause(lookEveryMs, null, { ref: false })]);
    }
  } finally {
    await Promise.all(underWay.values());
  }
  if (faults.length > 0) throw faults[0];
};

// The second half of offboarding. The people are out already, so each has a short write of their own.
import {
  giveWay,
  insertMany,
  type Actor,
  type Caller,
  type Runtime,
  type Worker,
  type WriteContext,
} from '#service/platform/core';
import { runHooks, type UserExtensions } from './extensions.ts';
import { findUser, isOneOf, type UserRow } from './user.ts';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** Those whose factors are still to be destroyed. `actor` is JSON: who offboarded them. */
    offboardings: { userId: string; actor: string; station: string | null; dueAt: number };
  }
}

/** After this the call is answered, and the worker does the rest. */
const callWaitsMs = 5000;

export async function beginOffboarding(context: WriteContext, users: UserRow[]): Promise<void> {
  const { kind, id, name } = context.actor;
  const facts = {
    actor: JSON.stringify({ kind, id, name }),
    station: context.station ?? null,
    dueAt: context.now + callWaitsMs,
  };
  await context.db.deleteFrom('offboardings').where(isOneOf(context, users)).execute();
  await insertMany(
    context,
    'offboardings',
    users.map((user) => ({ userId: user.id, ...facts })),
  );
}

/** It does nothing for those whom another write has finished. */
export async function finishOffboarding(
  context: WriteContext,
  extensions: UserExtensions,
  users: Pick<UserRow, 'id'>[],
): Promise<void> {
  const waiting = context.db.deleteFrom('offboardings').where(isOneOf(context, users));
  for (const { userId } of await waiting.returning('userId').execute())
    await runHooks(extensions.offboard, context, await findUser(context, userId));
}

async function finishOne(runtime: Runtime, extensions: UserExtensions, caller: Caller, id: string) {
  const commit = (context: WriteContext) => finishOffboarding(context, extensions, [{ id }]);
  await runtime.transact(caller, 'userOffboarded', commit, { people: [id] });
  await giveWay();
}

/** For the call that has offboarded them. It gets through all but a long list. */
export async function finishWhileCallerWaits(
  { runtime, caller }: { runtime: Runtime; caller: Caller },
  extensions: UserExtensions,
  userIds: string[],
): Promise<void> {
  const until = performance.now() + callWaitsMs;
  for (const id of userIds)
    if (performance.now() < until) await finishOne(runtime, extensions, caller, id);
}

export const offboardingWorker =
  (extensions: UserExtensions): Worker =>
  async (runtime, stopping) => {
    const now = runtime.clock();
    const due = await runtime.installation
      .selectFrom('offboardings')
      .selectAll()
      // One that is too far off was begun while the clock was ahead.
      .where((row) => row('dueAt', '<=', now).or('dueAt', '>', now + 2 * callWaitsMs))
      .execute();
    const faults: unknown[] = [];
    for (const { companyId, userId, station, actor: stored } of due) {
      if (stopping.aborted) break;
      const actor = { ...(JSON.parse(stored) as Actor), permissions: [] };
      const caller = { companyId, actor, station: station ?? undefined };
      await finishOne(runtime, extensions, caller, userId).catch((fault) => faults.push(fault));
    }
    if (faults.length > 0) throw faults[0];
  };

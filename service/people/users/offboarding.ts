// The second half of offboarding. The people are out already, so each has a short write of their own.
import pLimit from 'p-limit';
import {
  giveWay,
  insertMany,
  isAmong,
  type Actor,
  type Caller,
  type CompanyTables,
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
/** It leaves sign-ins some of the company's connections. */
const mostAtOnce = 3;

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

type Offboarding = CompanyTables['offboardings'] & { companyId: string };

/** In the name of whoever offboarded them. */
function finishStored(runtime: Runtime, extensions: UserExtensions, row: Offboarding) {
  const actor = { ...(JSON.parse(row.actor) as Actor), permissions: [] };
  const caller = { companyId: row.companyId, actor, station: row.station ?? undefined };
  return finishOne(runtime, extensions, caller, row.userId);
}

/** For a call that brings people back. Its own write would do all this with the company locked. */
export async function finishBeforeReturn(
  { runtime, caller }: { runtime: Runtime; caller: Caller },
  extensions: UserExtensions,
  userIds: string[],
): Promise<void> {
  const context = runtime.read(caller);
  const waiting = context.db.selectFrom('offboardings').selectAll();
  const rows = await waiting.where(isAmong(context, 'userId', userIds)).execute();
  // The worker begins at the other end.
  await pLimit(mostAtOnce).map(rows.toReversed(), (row) =>
    finishStored(runtime, extensions, { ...row, companyId: caller.companyId }),
  );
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
    for (const row of due) {
      if (stopping.aborted) break;
      await finishStored(runtime, extensions, row).catch((fault) => faults.push(fault));
    }
    if (faults.length > 0) throw faults[0];
  };

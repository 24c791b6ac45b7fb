import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { failureOf, isRefusal, refusal } from '#contract/platform/core';
import { refuseIfShutOut } from '../company-gate.ts';
import type { Caller, WriteContext } from '../context.ts';
import { storageRefusal } from '../database/faults.ts';
import type { Application } from '../pipeline.ts';
import {
  contentsOf,
  endJob,
  sealForJob,
  type JobKind,
  type JobRow,
  type RunningJob,
} from './job.ts';

/** A job that keeps taking its process down must not be started for ever. */
const mostStarts = 5;

/** The job is cancelled, taken over, or to be left for the next start. Its row is not touched. */
class Interrupted extends Error {}

/** Runs a job that this process has claimed. Only a fault makes it reject. */
export async function carryOut(
  { runtime, authenticators }: Application,
  kind: JobKind,
  job: JobRow & { companyId: string },
  stopping: AbortSignal,
): Promise<void> {
  const actor = { kind: job.actorKind, id: job.actorId, name: job.actorName, permissions: [] };
  let caller: Caller = { companyId: job.companyId, actor, station: job.station ?? undefined };
  const authenticator = authenticators.find(({ actorKind }) => actorKind === job.actorKind);

  const whileClaimed = (
    work: (context: WriteContext, current: JobRow) => Promise<unknown>,
  ): Promise<unknown> =>
    runtime.transact(caller, undefined, async (context) => {
      const current = await context.db
        .selectFrom('jobs')
        .selectAll()
        .where('id', '=', job.id)
        .executeTakeFirst();
      if (current?.claim !== job.claim || stopping.aborted) throw new Interrupted();
      return work(context, current);
    });

  const renewPermissions = async (): Promise<void> => {
    // The service decides for itself which of its own jobs a company that is shut out still needs.
    if (job.actorKind !== 'service') await refuseIfShutOut(runtime.read(caller));
    const permissions = await authenticator?.permissionsOf(runtime.read(caller), job.actorId);
    if (!permissions?.includes(kind.permission)) throw refusal('jobNoLongerAllowed');
    caller = { ...caller, actor: { ...actor, permissions } };
  };

  const step: RunningJob<unknown, unknown>['step'] = async (work) => {
    await renewPermissions();
    await whileClaimed(async (context) => {
      const { report, ...counts } = await work(context);
      const sealedReport = report === undefined ? undefined : sealForJob(context, job.id, report);
      await context.db
        .updateTable('jobs')
        .set({ ...counts, sealedReport, starts: 1 })
        .where('id', '=', job.id)
        .execute();
    });
    // SQLite answers at once, so without this no request would be heard until the job ends.
    await yieldToEventLoop();
  };

  try {
    if (job.starts > mostStarts) throw refusal('serviceCrashed');
    await renewPermissions();
    await kind.run({
      ...contentsOf(runtime.read(caller), job),
      read: () => runtime.read(caller),
      step,
      progress: (progress) => step(() => Promise.resolve(progress)),
    });
    await whileClaimed((context, current) => endJob(context, kind, current, { state: 'done' }));
  } catch (error) {
    if (error instanceof Interrupted) return;
    const trouble = storageRefusal(error);
    // Its claim runs out, and it goes on from its last step once the database is back.
    if (isRefusal(trouble, 'databaseAway')) throw error;
    const end = { state: 'failed', failure: failureOf(trouble ?? error) } as const;
    await whileClaimed((context, current) => endJob(context, kind, current, end)).catch(
      (later: unknown) => {
        if (!(later instanceof Interrupted)) throw later;
      },
    );
    if (!isRefusal(error)) throw error;
  }
}

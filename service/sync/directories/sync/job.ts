import { message, refusal, type Failure } from '#contract/platform/core';
import { syncStatus, type Run } from '#contract/sync/directories';
import type { UserExtensions } from '#service/people/users';
import {
  contentsOf,
  endJob,
  minutes,
  serviceActor,
  startJob,
  type Worker,
  type JobEnd,
  type JobKind,
  type ReadContext,
  type Runtime,
  type WriteContext,
} from '#service/platform/core';
import { closeAlert, raiseAlert } from '#service/sign-in/alerts';
import { actorOf, findDirectory, subjectOfDirectory, type StoredDirectory } from '../directory.ts';
import { carryOutSync, type SyncRequest } from './carry-out.ts';
import {
  emptySummary,
  insertRun,
  newestFirst,
  presentRun,
  runsOf,
  updateRun,
  type Report,
} from './runs.ts';

export type SyncJob = JobKind<SyncRequest, Report>;

/** A directory has one at a time. */
export const runningRun = (context: ReadContext, directoryId: string) =>
  newestFirst(runsOf(context, directoryId).where('endedAt', 'is', null)).executeTakeFirst();

async function runningJob(context: ReadContext, directoryId: string) {
  const run = await runningRun(context, directoryId);
  return (
    run && context.db.selectFrom('jobs').selectAll().where('id', '=', run.id).executeTakeFirst()
  );
}

export async function stopRun(
  context: WriteContext,
  kind: SyncJob,
  directoryId: string,
): Promise<void> {
  const job = await runningJob(context, directoryId);
  if (job) await endJob(context, kind, job, { state: 'cancelled' });
}

/**
 * A scheduled run can begin at any moment, such as between two things that a person does. It gives
 * way to them, and is due again at once.
 */
export async function makeScheduleWait(
  context: WriteContext,
  kind: SyncJob,
  directoryId: string,
): Promise<void> {
  const { db, now } = context;
  const job = await runningJob(context, directoryId);
  if (!job || !(contentsOf(context, job).input as SyncRequest).isScheduled) return;
  // One that has done nothing yet leaves no entry in the sync log.
  if (job.sealedReport === null)
    await db.deleteFrom('directoryRuns').where('id', '=', job.id).execute();
  await endJob(context, kind, job, { state: 'cancelled' });
  await db
    .updateTable('directories')
    .set({ nextRunAt: now })
    .where('id', '=', directoryId)
    .execute();
}

function statusOf(
  state: JobEnd<unknown, unknown>['state'],
  failure: Failure | undefined,
  report: Report,
): number {
  if (failure?.error === 'directoryCredentials') return syncStatus.accessTokenError;
  if (failure?.error === 'directoryConsent') return syncStatus.reauthorize;
  if (state === 'failed') return syncStatus.errorOccurred;
  const isWhole = state === 'done' && !report.problem && report.counts.problem === 0;
  return isWhole ? syncStatus.synced : syncStatus.partiallySynced;
}

export function syncJob(extensions: UserExtensions): SyncJob {
  return {
    name: 'syncDirectory',
    permission: 'directories.sync',

    async run(job) {
      await job.step(async (context) => {
        const run = await runningRun(context, job.input.directoryId);
        await updateRun(context, run?.id ?? '', { status: syncStatus.inProgress });
        return {};
      });
      await carryOutSync(job, extensions);
    },

    async ended(context, { state, failure, input, report: stored }) {
      const run = await runningRun(context, input.directoryId);
      if (!run) return;
      const report = stored ?? { ...emptySummary(), lines: [], heldIds: [] };
      const { lines, heldIds, ...summary } = { ...report, resume: undefined };
      const cancelled = state === 'cancelled' ? message('directories', 'cancelled') : undefined;
      const problem = failure?.message ?? cancelled ?? summary.problem;
      await updateRun(context, run.id, {
        status: statusOf(state, failure, report),
        endedAt: context.now,
        summary: JSON.stringify({
          ...summary,
          problem,
          isHeld: summary.isHeld && state === 'done',
        }),
        sealedDetails: context.keyring.seal(JSON.stringify({ lines, heldIds }), run.id),
      });
      const directory = await findDirectory(context, input.directoryId);
      if (run.kind === 'sync' && state === 'done') {
        const about = directory.name;
        await (summary.isHeld ? raiseAlert : closeAlert)(context, { kind: 'removalsHeld', about });
        await closeAlert(context, { kind: 'directoryDown', about });
      }
      const counts = Object.entries({ ...summary.counts, keptOut: summary.keptOut }).filter(
        ([outcome, count]) => count > 0 && outcome !== 'problem',
      );
      context.audit({
        event: run.kind === 'preview' ? 'syncPreviewed' : summary.isHeld ? 'syncHeld' : 'syncEnded',
        subject: subjectOfDirectory(directory),
        failure: failure?.error,
        detail: { ...Object.fromEntries(counts), problem: problem ?? undefined },
      });
    },
  };
}

export const nextRunAfter = (
  now: number,
  { isEnabled, everyMinutes }: StoredDirectory,
): number | null => (isEnabled && everyMinutes ? now + minutes(everyMinutes) : null);

async function scheduleNext(context: WriteContext, directory: StoredDirectory): Promise<void> {
  const nextRunAt = nextRunAfter(context.now, directory);
  await context.db
    .updateTable('directories')
    .set({ nextRunAt })
    .where('id', '=', directory.id)
    .execute();
}

/** The run is the directory's own act, whoever starts it. */
export async function startRun(
  context: WriteContext,
  kind: SyncJob,
  directory: StoredDirectory,
  request: Omit<SyncRequest, 'directoryId'>,
): Promise<Run> {
  if (!directory.isEnabled && request.kind !== 'preview') throw refusal('directoryPaused');
  if (await runningRun(context, directory.id)) throw refusal('syncRunning');
  const asDirectory = { ...context, actor: actorOf(directory), station: undefined };
  const { id } = await startJob(asDirectory, kind, { ...request, directoryId: directory.id });
  if (request.kind === 'sync') await scheduleNext(context, directory);
  const run = await insertRun(context, {
    ...{ id, directoryId: directory.id, kind: request.kind, status: syncStatus.inQueue },
    ...{ startedBy: context.actor.name, startedAt: context.now, endedAt: null },
    ...{ summary: JSON.stringify(emptySummary()), sealedDetails: null },
  });
  return presentRun(run);
}

export function startDueSyncs(kind: SyncJob): Worker {
  // A worker is called after every commit, and this needs doing once a minute.
  let lookedAt = 0;
  return async (runtime: Runtime) => {
    const now = runtime.clock();
    if (Math.abs(now - lookedAt) < minutes(1)) return;
    lookedAt = now;
    const due = await runtime.installation
      .selectFrom('directories')
      .innerJoin('companies', 'companies.companyId', 'directories.companyId')
      .select(['directories.companyId', 'id'])
      .where('companies.status', '=', 'active')
      .where('nextRunAt', '<=', now)
      .execute();
    // Thrown at the end, so that one directory's fault holds up no other's sync.
    const faults: unknown[] = [];
    for (const { companyId, id } of due) {
      await runtime
        .transact({ companyId, actor: serviceActor }, undefined, async (context) => {
          const directory = await findDirectory(context, id);
          // Another instance may have come first.
          if ((directory.nextRunAt ?? Infinity) > context.now || (await runningRun(context, id)))
            return;
          await startRun(context, kind, directory, {
            kind: 'sync',
            releasedIds: [],
            isScheduled: true,
          });
        })
        .catch((fault: unknown) => faults.push(fault));
    }
    if (faults.length > 0) throw faults[0];
  };
}

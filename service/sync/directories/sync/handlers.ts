import { refusal } from '#contract/platform/core';
import {
  callsByType,
  directories,
  directoryTypes,
  syncOutcomes,
  syncStatus,
  type Run,
} from '#contract/sync/directories';
import {
  countOf,
  demand,
  handle,
  pageOf,
  rowsOnPage,
  type Handler,
  type WriteContext,
} from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';
import { findDirectory, subjectOfDirectory } from '../directory.ts';
import { listWorkstations } from '../workstations.ts';
import { makeScheduleWait, startRun, stopRun, type SyncJob } from './job.ts';
import { findRun, newestFirst, presentRun, runsOf } from './runs.ts';

/** Only the newest sync can be released: an older review may no longer be true. */
async function reviewedIn(
  context: WriteContext,
  directoryId: string,
  runId: string,
): Promise<string[]> {
  demand(context, 'users.deactivate');
  const newest = await newestFirst(
    runsOf(context, directoryId).where('kind', '=', 'sync'),
  ).executeTakeFirst();
  const { heldIds } = await findRun(context, runId);
  if (newest?.id !== runId || heldIds.length === 0) throw refusal('runNotHeld');
  return heldIds;
}

const statusNames = new Map(
  Object.entries(syncStatus).map(([name, value]) => [value as number, name]),
);

const runExport = shortExportable(
  directories.runs,
  'sync-log',
  async (context, { directoryId }) =>
    (
      await newestFirst(runsOf(context, (await findDirectory(context, directoryId)).id)).execute()
    ).map(presentRun),
  {
    Started: (run) => run.startedAt,
    Kind: (run) => run.kind,
    By: (run) => run.startedBy,
    Status: (run) => (run.isHeld ? 'held' : (statusNames.get(run.status) ?? null)),
    Read: (run) => run.read,
    ...Object.fromEntries(
      syncOutcomes.map((outcome) => [
        outcome.replace(/^./, (first) => first.toUpperCase()),
        (run: Run) => run.counts[outcome],
      ]),
    ),
    Note: (run) => run.problem,
  },
);

const workstationExport = shortExportable(
  directories.workstations,
  'workstations',
  async (context, { directoryId, search }) =>
    listWorkstations(context, (await findDirectory(context, directoryId)).id, search),
  {
    Name: (one) => one.name,
    'DNS name': (one) => one.dnsName,
    System: (one) => one.system,
    Status: (one) => (one.isActive ? 'active' : 'inactive'),
  },
);

export const directoryExports = [runExport, workstationExport];

export function syncHandlers(kind: SyncJob): Handler[] {
  return [
    ...Object.values(directoryTypes).map((type) =>
      handle(callsByType[type].sync, async ({ directoryId, dryRun, releases }, context) => {
        const directory = await findDirectory(context, directoryId, type);
        await makeScheduleWait(context, kind, directoryId);
        const releasedIds = releases ? await reviewedIn(context, directoryId, releases) : [];
        const run = await startRun(context, kind, directory, {
          kind: dryRun ? 'preview' : 'sync',
          releasedIds,
        });
        context.audit({
          subject: subjectOfDirectory(directory),
          detail: { preview: dryRun || undefined, released: releasedIds.length || undefined },
        });
        return run;
      }),
    ),

    handle(directories.syncPerson, async ({ directoryId, userName }, context) => {
      const directory = await findDirectory(context, directoryId);
      await makeScheduleWait(context, kind, directoryId);
      const run = await startRun(context, kind, directory, {
        kind: 'person',
        userName,
        releasedIds: [],
      });
      context.audit({ subject: subjectOfDirectory(directory), detail: { only: userName } });
      return run;
    }),

    handle(directories.cancel, async ({ directoryId }, context) => {
      await stopRun(context, kind, (await findDirectory(context, directoryId)).id);
    }),

    handle(directories.runs, async ({ directoryId, page, pageSize }, context) => {
      const runs = runsOf(context, (await findDirectory(context, directoryId)).id);
      const rows = await rowsOnPage(newestFirst(runs), { page, pageSize });
      return { rows: rows.map(presentRun), total: await countOf(runs) };
    }),

    handle(directories.run, async ({ runId }, context) => {
      const run = await findRun(context, runId);
      return { ...presentRun(run), lines: run.lines };
    }),

    handle(directories.workstations, async ({ directoryId, search, ...paging }, context) =>
      pageOf(
        await listWorkstations(context, (await findDirectory(context, directoryId)).id, search),
        paging,
      ),
    ),
  ];
}

import { userStatus } from '#contract/people/users';
import type { Directory } from '#contract/sync/directories';
import { countOf, isoTime, type ReadContext } from '#service/platform/core';
import type { StoredDirectory } from './directory.ts';
import { runningRun } from './sync/job.ts';
import { newestFirst, presentRun, runsOf } from './sync/runs.ts';

export async function lastSyncOf(
  context: ReadContext,
  directoryId: string,
): Promise<Directory['lastSync']> {
  const ended = runsOf(context, directoryId)
    .where('kind', '=', 'sync')
    .where('endedAt', 'is not', null);
  const last = await newestFirst(ended).limit(1).executeTakeFirst();
  return last ? presentRun(last) : null;
}

export async function presentDirectory(
  context: ReadContext,
  directory: StoredDirectory,
): Promise<Directory> {
  const { db } = context;
  const run = await runningRun(context, directory.id);
  const job =
    run &&
    (await db
      .selectFrom('jobs')
      .select(['done', 'total'])
      .where('id', '=', run.id)
      .executeTakeFirst());
  return {
    ...directory,
    directoryId: directory.id,
    activePeople: await countOf(
      db
        .selectFrom('users')
        .where('sourceId', '=', directory.id)
        .where('status', '=', userStatus.active),
    ),
    nextRunAt: isoTime(directory.nextRunAt),
    lastSync: await lastSyncOf(context, directory.id),
    running: run && job ? { ...presentRun(run), ...job } : null,
  };
}

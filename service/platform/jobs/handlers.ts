import { refusal } from '#contract/platform/core';
import { jobs, type Job } from '#contract/platform/jobs';
import {
  contentsOf,
  days,
  eachInSteps,
  endJob,
  handle,
  isoTime,
  type Handler,
  type JobKind,
  type JobRow,
  type ReadContext,
  type ScheduledTask,
} from '#service/platform/core';
import { findOwnFile, readFrom } from './files.ts';

export function presentJob(context: ReadContext, job: JobRow): Job {
  return {
    ...job,
    jobId: job.id,
    report: contentsOf(context, job).report as Job['report'],
    failure: JSON.parse(job.failure ?? 'null') as Job['failure'],
    startedAt: isoTime(job.startedAt),
  };
}

async function findOwnJob({ db, actor }: ReadContext, jobId: string): Promise<JobRow> {
  const job = await db.selectFrom('jobs').selectAll().where('id', '=', jobId).executeTakeFirst();
  if (job?.actorId !== actor.id) throw refusal('jobNotFound');
  return job;
}

export function jobHandlers(kinds: JobKind[]): Handler[] {
  return [
    handle(jobs.get, async ({ jobId }, context) =>
      presentJob(context, await findOwnJob(context, jobId)),
    ),

    handle(jobs.cancel, async ({ jobId }, context) => {
      const job = await findOwnJob(context, jobId);
      if (job.state !== 'running') return presentJob(context, job);
      context.audit({ detail: { job: job.kind } });
      const kind = kinds.find(({ name }) => name === job.kind);
      return presentJob(context, await endJob(context, kind, job, { state: 'cancelled' }));
    }),

    handle(jobs.download, async ({ fileId, start }, context) => {
      const { size } = await findOwnFile(context, fileId, 'out');
      const bytes = start < size ? await readFrom(context, fileId, start) : Buffer.alloc(0);
      const end = start + bytes.length;
      return { content: bytes.toString('base64'), next: end < size ? end : null };
    }),
  ];
}

export const dropOldJobs: ScheduledTask = async ({ db, now }) => {
  const dayAgo = now - days(1);
  await db
    .deleteFrom('jobs')
    .where('startedAt', '<', dayAgo)
    .where('state', '!=', 'running')
    .execute();
  return async ({ read, step }) => {
    const old = read().db.selectFrom('files').select('id').where('createdAt', '<', dayAgo);
    const parts = read().db.selectFrom('fileParts').select(['fileId', 'start']);
    // One file can be 100 MB.
    await eachInSteps(step, await parts.where('fileId', 'in', old).execute(), (context, part) =>
      context.db
        .deleteFrom('fileParts')
        .where((row) => row.and(part))
        .execute(),
    );
    await step((context) =>
      context.db.deleteFrom('files').where('createdAt', '<', dayAgo).execute(),
    );
  };
};

import type { Job, StoredFile } from '#contract/platform/jobs';
import { startJob, type JobKind, type WriteContext } from '#service/platform/core';
import { deleteFile, openUpload, presentJob } from '#service/platform/jobs';
import { importList, logListEnd, type ListImport, type ListReport } from './list-import.ts';

interface ImportJobs<Hints> {
  kinds: JobKind[];
  start: (
    context: WriteContext,
    request: { fileId: string; dryRun: boolean; hints: Hints },
  ) => Promise<Job>;
}

export function importJobs<Hints, Entry extends { line: number }>(
  kind: ListImport<Hints, Entry, unknown>,
): ImportJobs<Hints> {
  const jobKind = (isRehearsal: boolean): JobKind<StoredFile & { hints: Hints }, ListReport> => ({
    name: isRehearsal ? kind.jobNames.preview : kind.jobNames.real,
    permission: kind.permission,

    async run(job) {
      const source = await openUpload(job.read(), job.input.fileId);
      await importList(kind, job, { ...job.input, source, isRehearsal, savesRefused: true });
    },

    async ended(context, end) {
      if (isRehearsal) return;
      logListEnd(context, kind.events.ended, end.input.fileName, end);
      // It may hold secrets, so it is kept no longer than it is needed.
      await deleteFile(context, end.input.fileId);
    },
  });
  const [preview, real] = [jobKind(true), jobKind(false)];

  return {
    kinds: [preview, real],
    async start(context, { fileId, dryRun, hints }) {
      const { name: fileName } = await openUpload(context, fileId);
      if (!dryRun) context.audit({ detail: { file: fileName } });
      const job = await startJob(context, dryRun ? preview : real, { fileId, fileName, hints });
      return presentJob(context, job);
    },
  };
}

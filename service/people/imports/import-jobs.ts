import type { Job, StoredFile } from '#contract/platform/jobs';
import { startJob, type JobKind, type WriteContext } from '#service/platform/core';
import { deleteFile, openUpload, presentJob } from '#service/platform/jobs';
import { logImportEnd, runImport, type ImportKind, type Report } from './importer.ts';
import { addToRefusedFile } from './refused-rows.ts';

interface ImportJobs<Options> {
  kinds: JobKind[];
  start(
    context: WriteContext,
    request: { fileId: string; dryRun: boolean },
    options: Options,
  ): Promise<Job>;
}

export function importJobs<Options, Entry extends { line: number }, Extra>(
  kind: ImportKind<Options, Entry, unknown, Extra>,
): ImportJobs<Options> {
  const jobKind = (isRehearsal: boolean): JobKind<StoredFile & Options, Report & Extra> => ({
    name: isRehearsal ? kind.jobNames.preview : kind.jobNames.real,
    permission: kind.permission,

    async run(job) {
      const source = await openUpload(job.read(), job.input.fileId);
      const run = { ...job.input, source, isRehearsal };
      await runImport(kind, run, {
        ...job,
        onStep: (context, { report, refused }) =>
          addToRefusedFile(context, report, run.fileName, refused),
      });
    },

    async ended(context, end) {
      if (isRehearsal) return;
      logImportEnd(context, kind.events.ended, end.input.fileName, end);
      // It may hold secrets, so it is kept no longer than it is needed.
      if (end.state === 'done' || !kind.keepsUnfinishedUpload)
        await deleteFile(context, end.input.fileId);
    },
  });
  const [preview, real] = [jobKind(true), jobKind(false)];

  return {
    kinds: [preview, real],
    async start(context, { fileId, dryRun }, options) {
      const { name: fileName } = await openUpload(context, fileId);
      if (!dryRun) context.audit({ detail: { file: fileName } });
      const job = await startJob(context, dryRun ? preview : real, {
        fileId,
        fileName,
        ...options,
      });
      return presentJob(context, job);
    },
  };
}

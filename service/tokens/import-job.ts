import type { StoredFile } from '../../contract/jobs/index.ts';
import { tokens, type FileHints, type TokenImportReport } from '../../contract/tokens/index.ts';
import { handle, startJob, type Handler, type JobKind } from '../core/index.ts';
import { deleteFile, openUpload, presentJob, receiveUpload } from '../jobs/index.ts';
import { importTokens, logImportEnd } from './import-tokens.ts';

function importJob(
  isRehearsal: boolean,
): JobKind<StoredFile & { hints: FileHints }, TokenImportReport> {
  return {
    name: isRehearsal ? 'previewTokenImport' : 'importTokens',
    permission: 'tokens.manage',

    async run(job) {
      const source = await openUpload(job.read(), job.input.fileId);
      await importTokens(job, { ...job.input, source, isRehearsal });
    },

    async ended(context, end) {
      if (isRehearsal) return;
      logImportEnd(context, end.input.fileName, end);
      // It holds every token's secret, so it is kept no longer than it is needed.
      await deleteFile(context, end.input.fileId);
    },
  };
}

const [preview, real] = [importJob(true), importJob(false)];

export const tokenJobKinds: JobKind[] = [preview, real];

export const importHandlers: Handler[] = [
  handle(tokens.upload, receiveUpload),

  handle(tokens.startImport, async ({ fileId, dryRun, ...hints }, context) => {
    const { name: fileName } = await openUpload(context, fileId);
    if (!dryRun) context.audit({ detail: { file: fileName } });
    const job = await startJob(context, dryRun ? preview : real, { fileId, fileName, hints });
    return presentJob(context, job);
  }),
];

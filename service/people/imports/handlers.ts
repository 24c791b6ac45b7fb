import { imports, type ImportReport, type UserMapping } from '#contract/people/imports';
import type { StoredFile } from '#contract/platform/jobs';
import type { UserExtensions } from '#service/people/users';
import {
  demandFreshFactorInSession,
  handle,
  handleInSteps,
  startJob,
  type Handler,
  type JobKind,
} from '#service/platform/core';
import { deleteFile, openUpload, presentJob, receiveUpload } from '#service/platform/jobs';
import type { SheetRow } from '#service/platform/sheets';
import { importUsers, logImportEnd, openUserFile, settledMapping } from './import-users.ts';
import { addToRefusedFile } from './refused-rows.ts';
import { recogniseLayout } from './user-layouts.ts';

type Request = StoredFile & { mapping: UserMapping };

const examplesOfEachColumn = 3;

function importJob(
  extensions: UserExtensions,
  isRehearsal: boolean,
): JobKind<Request, ImportReport> {
  return {
    name: isRehearsal ? 'previewImport' : 'importUsers',
    permission: 'users.import',

    async run(job) {
      const { fileId, fileName, mapping } = job.input;
      const source = await openUpload(job.read(), fileId);
      await importUsers(job, {
        source,
        mapping,
        extensions,
        fileName,
        isRehearsal,
        onRows: (context, { refusedCsv, report }) =>
          addToRefusedFile(context, report, fileName, refusedCsv),
      });
    },

    async ended(context, end) {
      if (isRehearsal) return;
      logImportEnd(context, end.input.fileName, end);
      // It may hold passwords, so it is kept no longer than it is needed.
      if (end.state === 'done') await deleteFile(context, end.input.fileId);
    },
  };
}

export function importing(extensions: UserExtensions): { kinds: JobKind[]; handlers: Handler[] } {
  const [preview, real] = [importJob(extensions, true), importJob(extensions, false)];

  const handlers = [
    handle(imports.upload, receiveUpload),

    handle(imports.inspect, async ({ fileId }, context) => {
      const sheet = await openUserFile(await openUpload(context, fileId));
      let firstRows: SheetRow[] = [];
      for await (firstRows of sheet.rows()) break;
      const columns = sheet.columns.map((header, index) => {
        const values = firstRows.map(({ cells }) => cells[index]?.slice(0, 80) ?? '');
        return {
          header,
          examples: [...new Set(values)].filter(Boolean).slice(0, examplesOfEachColumn),
        };
      });
      return { ...recogniseLayout(sheet.columns), columns, droppedColumns: sheet.droppedColumns };
    }),

    handleInSteps(imports.start, async ({ fileId, dryRun, ...request }, context) => {
      const source = await openUpload(context, fileId);
      const mapping = settledMapping(await openUserFile(source), request.mapping);
      // The job has no session of its own to ask.
      const givesRoles =
        mapping.includes('role') && context.actor.permissions.includes('administrators.manage');
      if (givesRoles && !dryRun) demandFreshFactorInSession(context);
      const input = { fileId, fileName: source.name, mapping };
      return async (writing) => {
        if (!dryRun) writing.audit({ detail: { file: source.name } });
        return presentJob(writing, await startJob(writing, dryRun ? preview : real, input));
      };
    }),

    handle(imports.latest, async (_, context) => {
      const job = await context.db
        .selectFrom('jobs')
        .selectAll()
        .where('kind', '=', real.name)
        .where('actorId', '=', context.actor.id)
        .orderBy('startedAt', 'desc')
        .limit(1)
        .executeTakeFirst();
      return { job: job ? presentJob(context, job) : null };
    }),
  ];
  return { kinds: [preview, real], handlers };
}

import { imports } from '#contract/people/imports';
import type { UserExtensions } from '#service/people/users';
import {
  demandFreshFactorInSession,
  handle,
  handleInSteps,
  type Handler,
  type JobKind,
} from '#service/platform/core';
import { openUpload, presentJob, receiveUpload } from '#service/platform/jobs';
import type { SheetRow } from '#service/platform/sheets';
import { importJobs } from './import-jobs.ts';
import { openUserFile, settledMapping, userImport } from './user-import.ts';
import { recogniseLayout } from './user-layouts.ts';

const examplesOfEachColumn = 3;

export function importing(extensions: UserExtensions): { kinds: JobKind[]; handlers: Handler[] } {
  const kind = userImport(extensions);
  const jobs = importJobs(kind);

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
      return (writing) => jobs.start(writing, { fileId, dryRun }, { mapping });
    }),

    handle(imports.latest, async (_, context) => {
      const job = await context.db
        .selectFrom('jobs')
        .selectAll()
        .where('kind', '=', kind.jobNames.real)
        .where('actorId', '=', context.actor.id)
        .orderBy('startedAt', 'desc')
        .limit(1)
        .executeTakeFirst();
      return { job: job ? presentJob(context, job) : null };
    }),
  ];
  return { kinds: jobs.kinds, handlers };
}

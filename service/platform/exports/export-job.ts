import {
  invalidFields,
  message,
  parseInput,
  permissionOf,
  refusal,
  type ParsedInputOf,
} from '#contract/platform/core';
import { tableExports, type ExportReport } from '#contract/platform/exports';
import { uploadPartSize } from '#contract/platform/jobs';
import { readTimeZone } from '#service/platform/companies';
import {
  dayIn,
  demand,
  handle,
  startJob,
  type Handler,
  type JobKind,
  type ReadContext,
  type RunningJob,
} from '#service/platform/core';
import {
  appendToFile,
  asStoredFile,
  createFile,
  deleteFile,
  presentJob,
} from '#service/platform/jobs';
import { writeSheet, type SheetCell } from '#service/platform/sheets';
import type { Exportable, Table } from './table.ts';

type Request = ParsedInputOf<typeof tableExports.start>;

function findTable(
  context: ReadContext,
  tables: Exportable[],
  request: Request,
): { table: Exportable; filter: unknown } {
  const table = tables.find(({ list }) => list.name === request.list);
  if (!table) {
    const values = tables.map(({ list }) => list.name).join(', ');
    throw invalidFields({ list: message('fields', 'oneOf', { values }) });
  }
  demand(context, permissionOf(table.list));
  return { table, filter: parseInput(table.list.input, request.filter) };
}

async function writeFile(
  job: RunningJob<Request, ExportReport>,
  { columns, rows, total }: Table,
  name: string,
): Promise<void> {
  const report: ExportReport = { rows: 0, file: { fileId: '', fileName: name } };
  await job.step(async (context) => {
    // Half a workbook cannot be added to, so a job that was interrupted starts its file again.
    if (job.report) await deleteFile(context, job.report.file.fileId);
    report.file = asStoredFile(await createFile(context, name));
    return { done: 0, total, report };
  });

  let waiting: Buffer[] = [];
  const store = (): Promise<void> => {
    const bytes = Buffer.concat(waiting);
    waiting = [];
    return job.step(async (context) => {
      await appendToFile(context, report.file.fileId, bytes);
      return { done: report.rows, report };
    });
  };
  async function* counted(): AsyncIterable<SheetCell[][]> {
    for await (const run of rows) {
      report.rows += run.length;
      yield run;
    }
  }

  let size = 0;
  for await (const piece of writeSheet(job.input.format, columns, counted())) {
    waiting.push(piece);
    size += piece.length;
    if (size < uploadPartSize / 2) continue;
    size = 0;
    await store();
  }
  await store();
}

export function exporting(tables: Exportable[]): { kind: JobKind; handler: Handler } {
  const kind: JobKind<Request, ExportReport> = {
    name: 'export',
    permission: 'reports.export',
    async run(job) {
      const context = job.read();
      const { table, filter } = findTable(context, tables, job.input);
      const opened = await table.open(context, filter);
      if (opened.total === 0) throw refusal('nothingToExport');
      const day = dayIn(await readTimeZone(context), context.now);
      await writeFile(job, opened, `${table.name}-${day}.${job.input.format}`);
    },
    async ended(context, { state, report }) {
      if (state !== 'done' && report) await deleteFile(context, report.file.fileId);
    },
  };

  // Logged at the start, since the first part of the file can be read from then on.
  const handler = handle(tableExports.start, async (request, context) => {
    const { table } = findTable(context, tables, request);
    const narrowed = Object.entries(request.filter).filter(
      ([name, value]) => value && !/^(page|pageSize|before|sort|descending)$/.test(name),
    );
    const filter = narrowed.map(([name, value]) => `${name}=${String(value)}`).join(', ');
    context.audit({
      detail: { table: table.name, format: request.format, filter: filter || undefined },
    });
    return presentJob(context, await startJob(context, kind, request));
  });
  return { kind, handler };
}

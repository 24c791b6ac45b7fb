import { examplesOfEach, type ImportReport, type UserMapping } from '#contract/people/imports';
import { message, refusal } from '#contract/platform/core';
import { readSettings } from '#service/platform/companies';
import type { FileSource, JobEnd, RunningJob, WriteContext } from '#service/platform/core';
import { openSheet, type Sheet } from '#service/platform/sheets';
import { applyRows, type Applying, type RowResult } from './apply-rows.ts';
import { rowChecker, type CheckedRow } from './check-row.ts';
import { refusedCsv } from './refused-rows.ts';
import { isUserColumn, mappingProblem, recogniseLayout } from './user-layouts.ts';

export interface ImportRun extends Applying {
  source: FileSource;
  /** Without one, the file must have a layout that leaves no doubt. */
  mapping?: UserMapping | undefined;
  /** Hears of each run of rows inside its transaction, with the refused ones as lines of CSV. */
  onRows(
    context: WriteContext,
    rows: { results: RowResult[]; refusedCsv: string; report: ImportReport },
  ): Promise<void> | void;
}

/** A stored job, or the command, which stores nothing and starts with no report. */
export type ImportDriver = Pick<RunningJob<unknown, ImportReport>, 'report' | 'read' | 'step'>;

const longestRun = 2048;

export const openUserFile = (source: FileSource): Promise<Sheet> =>
  openSheet(source, { isKnownColumn: isUserColumn });

export function settledMapping({ columns }: Sheet, chosen: UserMapping | undefined): UserMapping {
  const { mapping, doubts } = chosen ? { mapping: chosen, doubts: [] } : recogniseLayout(columns);
  const problem = doubts.join(' ') || mappingProblem(columns, mapping);
  if (problem) throw refusal('mappingNeeded', { problem }, 'mapping');
  return mapping;
}

const rowsDone = ({ counts }: ImportReport): number =>
  Object.values(counts).reduce((sum, count) => sum + count, 0);

function tally(report: ImportReport, results: RowResult[], newGroups: string[]): void {
  for (const { row, outcome, note, isPartial } of results) {
    report.counts[outcome] += 1;
    const isExample = report.counts[outcome] <= examplesOfEach;
    if (!isExample && !isPartial) continue;
    const { line, user } = row;
    const userName = (user ?? row).userName.slice(0, 128);
    const fullName = [user?.firstName, user?.lastName].filter(Boolean).join(' ');
    const example = { line, outcome, userName, fullName, note };
    if (isExample) report.examples.push(example);
    if (isPartial && (report.partial ??= []).length < examplesOfEach) report.partial.push(example);
  }
  report.newGroups = [...new Set([...report.newGroups, ...newGroups])].slice(0, examplesOfEach);
}

/** The one importer, for the console and the command. It goes on from the driver's report. */
export async function importUsers(driver: ImportDriver, run: ImportRun): Promise<ImportReport> {
  const sheet = await openUserFile(run.source);
  const { region } = await readSettings(driver.read());
  const mapping = settledMapping(sheet, run.mapping);
  const check = rowChecker(sheet.columns, mapping, region);

  // The whole file is read first, so that one which breaks off halfway changes nothing.
  let total = 0;
  for await (const rows of sheet.rows()) total += rows.length;
  if (total === 0) throw refusal('fileUnreadable', { problem: message('imports', 'noRows') });
  await driver.step(() => Promise.resolve({ total }));

  const report: ImportReport = driver.report ?? {
    counts: { created: 0, updated: 0, unchanged: 0, refused: 0 },
    examples: [],
    newGroups: [],
    ignoredColumns: sheet.columns.filter((_, index) => !mapping[index]),
    refusedFile: null,
  };
  const waiting: CheckedRow[] = [];
  const applying = { ...run, rehearsedSeats: { users: 0, admins: 0 } };
  let runLength = longestRun;
  const applyNext = (): Promise<void> =>
    driver.step(async (context) => {
      const { results, newGroups } = await applyRows(
        context,
        applying,
        waiting.slice(0, runLength),
      );
      const refused = results.flatMap(({ outcome, row, note }) =>
        outcome === 'refused' ? { ...row, note } : [],
      );
      const csv = refusedCsv(sheet.columns, refused, report.counts.refused === 0);
      tally(report, results, newGroups);
      await run.onRows(context, { results, refusedCsv: csv, report });
      waiting.splice(0, results.length);
      // A run of updates is cut short, and looking up a full one each time would be wasted.
      runLength = Math.min(longestRun, results.length * 2);
      return { done: rowsDone(report), report };
    });

  // Rows that were done before a restart are checked again, for the names that they took.
  let toSkip = rowsDone(report);
  for await (const rows of sheet.rows()) {
    waiting.push(...rows.map(check).slice(toSkip));
    toSkip = Math.max(0, toSkip - rows.length);
    while (waiting.length >= runLength) await applyNext();
  }
  while (waiting.length > 0) await applyNext();
  return report;
}

export function logImportEnd(
  context: WriteContext,
  file: string,
  { state, report, failure }: Omit<JobEnd<unknown, ImportReport>, 'input'>,
): void {
  context.audit({
    event: 'importEnded',
    failure: failure?.error,
    detail: { file, ...report?.counts, cancelled: state === 'cancelled' || undefined },
  });
}

// Importing a file that is small enough to be read whole, as tokens and prescribers are.
import { examplesOfEach, type ImportReport, type RowExample } from '#contract/people/imports';
import type { AuditEvent, Permission } from '#contract/platform/core';
import { type StoredFile } from '#contract/platform/jobs';
import type {
  FileSource,
  JobEnd,
  ReadContext,
  RunningJob,
  WriteContext,
} from '#service/platform/core';
import { addToRefusedFile, refusedCsv } from './refused-rows.ts';

export interface ListRun<Hints> {
  source: FileSource;
  fileName: string;
  hints: Hints;
  isRehearsal: boolean;
  savesRefused?: true;
}

/** A row as the file has it. A list whose rows hold secrets keeps none. */
export interface AsWritten {
  columns: string[];
  cells: string[];
}

export interface EntryResult<Entry> {
  entry: Entry;
  outcome: RowExample['outcome'];
  note: string;
}

export interface ListImport<Hints, Entry extends { line: number }, Row> {
  jobNames: { preview: string; real: string };
  permission: Permission;
  events: { started: AuditEvent; ended: AuditEvent };
  read(source: FileSource, hints: Hints, context: ReadContext): Promise<Entry[]>;
  apply(
    context: WriteContext,
    entries: Entry[],
    run: ListRun<Hints>,
  ): Promise<EntryResult<Entry>[]>;
  /** What a preview shows of an entry. */
  exampleOf(entry: Entry): object;
  /** What the command prints of a good one. */
  rowOf(entry: Entry): Row | undefined;
}

export interface ListReport {
  counts: ImportReport['counts'];
  examples: object[];
  refusedFile?: StoredFile;
}

const entriesInStep = 500;

/** The one importer, for the console and the command. It goes on from the driver's report. */
export async function importList<Hints, Entry extends { line: number; asWritten?: AsWritten }>(
  kind: ListImport<Hints, Entry, unknown>,
  driver: Pick<RunningJob<unknown, ListReport>, 'report' | 'step' | 'read'>,
  run: ListRun<Hints>,
  onResult?: (result: EntryResult<Entry>) => void,
): Promise<ListReport> {
  const entries = await kind.read(run.source, run.hints, driver.read());
  const report: ListReport = driver.report ?? {
    counts: { created: 0, updated: 0, unchanged: 0, refused: 0 },
    examples: [],
  };
  let done = Object.values(report.counts).reduce((sum, count) => sum + count, 0);
  while (done < entries.length) {
    await driver.step(async (context) => {
      const results = await kind.apply(context, entries.slice(done, done + entriesInStep), run);
      const refused = results.flatMap(({ outcome, entry: { line, asWritten }, note }) =>
        outcome === 'refused' && asWritten && run.savesRefused ? { line, note, ...asWritten } : [],
      );
      const csv = refusedCsv(refused[0]?.columns ?? [], refused, !report.refusedFile);
      await addToRefusedFile(context, report, run.fileName, csv);
      for (const result of results) {
        const { entry, outcome, note } = result;
        report.counts[outcome] += 1;
        if (report.counts[outcome] <= examplesOfEach)
          report.examples.push({ line: entry.line, outcome, note, ...kind.exampleOf(entry) });
        onResult?.(result);
      }
      done += results.length;
      return { done, total: entries.length, report };
    });
  }
  return report;
}

export function logListEnd(
  { audit }: WriteContext,
  event: AuditEvent,
  file: string,
  { state, report, failure }: Omit<JobEnd<unknown, ListReport>, 'input'>,
): void {
  const cancelled = state === 'cancelled' || undefined;
  audit({ event, failure: failure?.error, detail: { file, ...report?.counts, cancelled } });
}

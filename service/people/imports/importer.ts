// The one importer, for every kind of file, from the console and from the command.
import { examplesOfEach, type ImportReport, type RowExample } from '#contract/people/imports';
import type { AuditEvent, Permission } from '#contract/platform/core';
import type { StoredFile } from '#contract/platform/jobs';
import {
  StepLength,
  type FileSource,
  type JobEnd,
  type ReadContext,
  type RunningJob,
  type WriteContext,
} from '#service/platform/core';
import type { AsWritten, RefusedRow } from './refused-rows.ts';

export type ImportRun<Options> = Options & {
  source: FileSource;
  fileName: string;
  isRehearsal: boolean;
};

export interface EntryResult<Entry> {
  entry: Entry;
  outcome: RowExample['outcome'];
  note: string;
  /** Whether the command prints the note of a good row. By default it does. */
  isNoteworthy?: boolean;
}

export interface Report {
  counts: ImportReport['counts'];
  examples: object[];
  refusedFile?: StoredFile | null;
}

/** A file that has been read to its end once, so that one which breaks off changes nothing. */
interface OpenFile<Entry, Extra> {
  total: number;
  entries: Iterable<Entry[]> | AsyncIterable<Entry[]>;
  mostInStep: number;
  /** What this kind adds to the report, as it stands before the first row. */
  extra: Extra;
  /** It may stop early, and gives the results of the entries that it has taken. */
  apply(context: WriteContext, entries: Entry[], report: Extra): Promise<EntryResult<Entry>[]>;
  /** A file whose rows hold secrets keeps none. */
  asWritten(entry: Entry): AsWritten | undefined;
}

export interface ImportKind<Options, Entry extends { line: number }, Row, Extra = object> {
  jobNames: { preview: string; real: string };
  permission: Permission;
  events: { started: AuditEvent; ended: AuditEvent };
  /** An upload is otherwise deleted however its import ends. */
  keepsUnfinishedUpload?: true;
  open(context: ReadContext, run: ImportRun<Options>): Promise<OpenFile<Entry, Extra>>;
  /** What a preview shows of an entry. */
  exampleOf(entry: Entry): object;
  /** What the command prints of a good one. */
  rowOf(entry: Entry): Row | undefined;
}

/** For a file that is small enough to be held whole, as tokens, prescribers and devices are. */
export function wholeFile<Hints, Entry extends { line: number; asWritten?: AsWritten }>(
  read: (source: FileSource, hints: Hints, context: ReadContext) => Promise<Entry[]>,
  apply: (
    context: WriteContext,
    entries: Entry[],
    run: ImportRun<object>,
  ) => Promise<EntryResult<Entry>[]>,
): ImportKind<{ hints: Hints }, Entry, unknown>['open'] {
  return async (context, run) => {
    const entries = await read(run.source, run.hints, context);
    return {
      ...{ total: entries.length, entries: [entries], mostInStep: 500, extra: {} },
      apply: (writing, some) => apply(writing, some, run),
      asWritten: (entry) => entry.asWritten,
    };
  };
}

/** A stored job, or the command, which stores nothing and starts with no report. */
interface Driver<Entry, Extra> extends Pick<
  RunningJob<unknown, Report & Extra>,
  'report' | 'read' | 'step'
> {
  /** Hears of each step inside its transaction. */
  onStep(
    context: WriteContext,
    step: { results: EntryResult<Entry>[]; refused: RefusedRow[]; report: Report },
  ): Promise<void> | void;
}

/** Goes on from the driver's report. */
export async function runImport<Options, Entry extends { line: number }, Extra>(
  kind: ImportKind<Options, Entry, unknown, Extra>,
  run: ImportRun<Options>,
  driver: Driver<Entry, Extra>,
): Promise<Report & Extra> {
  const file = await kind.open(driver.read(), run);
  await driver.step(() => Promise.resolve({ total: file.total }));

  const counts = { created: 0, updated: 0, unchanged: 0, refused: 0 };
  const report: Report & Extra = driver.report ?? { counts, examples: [], ...file.extra };
  const done = (): number => Object.values(report.counts).reduce((sum, count) => sum + count, 0);
  let waiting: Entry[] = [];
  const length = new StepLength(file.mostInStep);
  const applyNext = async (): Promise<void> => {
    let [taken, startedAt] = [0, 0];
    await driver.step(async (context) => {
      startedAt = performance.now();
      const results = await file.apply(context, waiting.slice(0, length.next), report);
      const refused: RefusedRow[] = [];
      for (const { entry, outcome, note } of results) {
        report.counts[outcome] += 1;
        if (report.counts[outcome] <= examplesOfEach)
          report.examples.push({ line: entry.line, outcome, note, ...kind.exampleOf(entry) });
        const written = outcome === 'refused' && file.asWritten(entry);
        if (written) refused.push({ line: entry.line, note, ...written });
      }
      await driver.onStep(context, { results, refused, report });
      taken = results.length;
      return { done: done(), report };
    });
    waiting.splice(0, taken);
    length.note(taken, performance.now() - startedAt);
  };

  // Rows that were done before a restart are read again, for the names that they took.
  let toSkip = done();
  for await (const entries of file.entries) {
    waiting = waiting.concat(entries.slice(toSkip));
    toSkip = Math.max(0, toSkip - entries.length);
    while (waiting.length >= length.next) await applyNext();
  }
  while (waiting.length > 0) await applyNext();
  return report;
}

export function logImportEnd(
  { audit }: WriteContext,
  event: AuditEvent,
  file: string,
  { state, report, failure }: Omit<JobEnd<unknown, Pick<Report, 'counts'>>, 'input'>,
): void {
  const cancelled = state === 'cancelled' || undefined;
  audit({ event, failure: failure?.error, detail: { file, ...report?.counts, cancelled } });
}

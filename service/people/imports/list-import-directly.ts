import { failureOf } from '#contract/platform/core';
import type { Caller, Runtime, WriteContext } from '#service/platform/core';
import {
  importList,
  logListEnd,
  type ListImport,
  type ListReport,
  type ListRun,
} from './list-import.ts';

interface LineNote {
  line: number;
  message: string;
}

interface Findings<Row> {
  rows: Row[];
  errors: LineNote[];
  /** What there is to say of good rows. */
  notes: LineNote[];
}

/** For the command, which has the file at hand and waits, and so needs no stored job. */
export function directImporter<Hints, Entry extends { line: number }, Row>(
  kind: ListImport<Hints, Entry, Row>,
) {
  return async (
    runtime: Runtime,
    caller: Caller,
    run: ListRun<Hints>,
  ): Promise<Findings<Row> & Pick<ListReport, 'counts'>> => {
    const found: Findings<Row> = { rows: [], errors: [], notes: [] };
    const step = async (work: (context: WriteContext) => Promise<unknown>): Promise<void> =>
      void (await runtime.transact(caller, kind.events.started, work));
    const log = async (write: (context: WriteContext) => void): Promise<void> => {
      if (!run.isRehearsal) await step((context) => Promise.resolve(write(context)));
    };
    const logEnd = (end: Parameters<typeof logListEnd>[3]): Promise<void> =>
      log((context) => logListEnd(context, kind.events.ended, run.fileName, end));

    await log(({ audit }) => audit({ detail: { file: run.fileName } }));
    const driver = { report: null, step, read: () => runtime.read(caller) };
    const report = await importList(kind, driver, run, ({ entry, outcome, note: message }) => {
      const row = outcome === 'refused' ? undefined : kind.rowOf(entry);
      if (row) found.rows.push(row);
      if (!row || message) found[row ? 'notes' : 'errors'].push({ line: entry.line, message });
    }).catch(async (error: unknown) => {
      await logEnd({ state: 'failed', failure: failureOf(error), report: null });
      throw error;
    });
    await logEnd({ state: 'done', report });
    return { ...found, counts: report.counts };
  };
}

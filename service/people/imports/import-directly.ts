import { setImmediate } from 'node:timers/promises';
import { failureOf } from '#contract/platform/core';
import type { Caller, Runtime, WriteContext } from '#service/platform/core';
import {
  logImportEnd,
  runImport,
  type ImportKind,
  type ImportRun,
  type Report,
} from './importer.ts';
import { refusedCsv } from './refused-rows.ts';

export interface Findings<Row = unknown> {
  rows: Row[];
  errors: { line: number; message: string }[];
  /** What there is to say of good rows. */
  notes: { line: number; message: string }[];
  refusedCsv: string;
}

/** For the command, which has the file at hand and waits, and so needs no stored job. */
export function directImporter<Options, Entry extends { line: number }, Row, Extra>(
  kind: ImportKind<Options, Entry, Row, Extra>,
) {
  return async (
    runtime: Runtime,
    caller: Caller,
    run: ImportRun<Options> & { keepsRows?: boolean },
  ): Promise<Findings<Row> & { report: Report & Extra }> => {
    const found: Findings<Row> = { rows: [], errors: [], notes: [], refusedCsv: '' };
    let [applied, committed]: (Pick<Report, 'counts'> | null)[] = [];
    const step = async (work: (context: WriteContext) => Promise<unknown>): Promise<void> => {
      await runtime.transact(caller, kind.events.started, work);
      committed = applied;
      await setImmediate();
    };
    const log = async (write: (context: WriteContext) => void): Promise<void> => {
      if (!run.isRehearsal) await step((context) => Promise.resolve(write(context)));
    };
    const logEnd = (end: Omit<Parameters<typeof logImportEnd>[3], 'report'>): Promise<void> =>
      log((context) =>
        logImportEnd(context, kind.events.ended, run.fileName, {
          ...end,
          report: committed ?? null,
        }),
      );

    await log(({ audit }) => audit({ detail: { file: run.fileName } }));
    const report = await runImport(kind, run, {
      ...{ report: null, step, read: () => runtime.read(caller) },
      onStep(_, { results, refused, report: { counts } }) {
        applied = { counts: { ...counts } };
        found.refusedCsv += refusedCsv(refused, !found.refusedCsv);
        for (const { entry, outcome, note, isNoteworthy = note !== '' } of results) {
          const isRefused = outcome === 'refused';
          const row = !isRefused && run.keepsRows !== false && kind.rowOf(entry);
          if (row) found.rows.push(row);
          if (isRefused || isNoteworthy)
            found[isRefused ? 'errors' : 'notes'].push({ line: entry.line, message: note });
        }
      },
    }).catch(async (error: unknown) => {
      await logEnd({ state: 'failed', failure: failureOf(error) });
      throw error;
    });
    await logEnd({ state: 'done' });
    return { ...found, report };
  };
}

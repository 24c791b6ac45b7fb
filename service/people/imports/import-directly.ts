import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { ImportedUser, ImportReport } from '#contract/people/imports';
import { failureOf } from '#contract/platform/core';
import type { Caller, Runtime } from '#service/platform/core';
import { importUsers, logImportEnd, type ImportDriver, type ImportRun } from './import-users.ts';

export interface DirectImport {
  report: ImportReport;
  rows: ImportedUser[];
  errors: { line: number; message: string }[];
  /** Of the rows that were applied in part. */
  notes: { line: number; message: string }[];
  refusedCsv: string;
}

/** For the command, which has the file at hand and waits, and so needs no stored job. */
export async function importDirectly(
  runtime: Runtime,
  caller: Caller,
  run: Omit<ImportRun, 'onRows'> & { keepsRows: boolean },
): Promise<DirectImport> {
  const { fileName, isRehearsal } = run;
  const found: Omit<DirectImport, 'report'> = { rows: [], errors: [], notes: [], refusedCsv: '' };
  let latest: ImportReport | null = null;
  let hasStarted = false;

  const driver: ImportDriver = {
    report: null,
    read: () => runtime.read(caller),
    async step(work) {
      const progress = await runtime.transact(caller, 'importStarted', (context) => {
        if (!hasStarted && !isRehearsal) context.audit({ detail: { file: fileName } });
        return work(context);
      });
      hasStarted = true;
      latest = structuredClone('report' in progress ? progress.report : null) ?? null;
      await yieldToEventLoop();
    },
  };
  const onRows: ImportRun['onRows'] = (_, { results, refusedCsv }) => {
    found.refusedCsv += refusedCsv;
    for (const { row, outcome, note, isPartial } of results) {
      if (isPartial) found.notes.push({ line: row.line, message: note });
      if (outcome === 'refused') found.errors.push({ line: row.line, message: note });
      else if (row.user && run.keepsRows) {
        const { userName, firstName, lastName, email, mobile, active, groups } = row.user;
        const address = email ?? row.impliedEmail;
        found.rows.push({ userName, firstName, lastName, email: address, mobile, active, groups });
      }
    }
  };
  const logEnd = async (error?: unknown): Promise<void> => {
    if (isRehearsal || !hasStarted) return;
    const end = error
      ? ({ state: 'failed', failure: failureOf(error) } as const)
      : ({ state: 'done' } as const);
    await runtime.transact(caller, undefined, (context) =>
      Promise.resolve(logImportEnd(context, fileName, { ...end, report: latest })),
    );
  };

  const report = await importUsers(driver, { ...run, onRows }).catch(async (error: unknown) => {
    await logEnd(error);
    throw error;
  });
  await logEnd();
  return { report, ...found };
}

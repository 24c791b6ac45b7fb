import { failureOf } from '../../contract/core/index.ts';
import type { ImportedToken, TokenImportReport } from '../../contract/tokens/index.ts';
import type { Caller, Runtime, WriteContext } from '../core/index.ts';
import type { EntryResult } from './import-entries.ts';
import { importTokens, logImportEnd, type TokenImport } from './import-tokens.ts';

interface LineNote {
  line: number;
  message: string;
}

interface Findings {
  rows: ImportedToken[];
  errors: LineNote[];
  /** What there is to say of good rows, such as a holder who was not found. */
  notes: LineNote[];
}

function note(
  found: Findings,
  { entry: { line, token }, outcome, note: message }: EntryResult,
): void {
  if (!token || outcome === 'refused') return void found.errors.push({ line, message });
  const { serial, type, digits, period, counter } = token;
  found.rows.push({ serial, type, digits, period, counter: type === 'hotp' ? counter : null });
  if (message) found.notes.push({ line, message });
}

/** For the command, which has the file at hand and waits, and so needs no stored job. */
export async function importTokenFile(
  runtime: Runtime,
  caller: Caller,
  run: TokenImport,
): Promise<Findings & Pick<TokenImportReport, 'counts'>> {
  const found: Findings = { rows: [], errors: [], notes: [] };
  const step = async (work: (context: WriteContext) => Promise<unknown>): Promise<void> =>
    void (await runtime.transact(caller, 'tokenImportStarted', work));
  const log = async (write: (context: WriteContext) => void): Promise<void> => {
    if (!run.isRehearsal) await step((context) => Promise.resolve(write(context)));
  };

  await log(({ audit }) => audit({ detail: { file: run.fileName } }));
  const report = await importTokens({ report: null, step }, run, (results) =>
    results.forEach((result) => note(found, result)),
  ).catch(async (error: unknown) => {
    const end = { state: 'failed', failure: failureOf(error), report: null } as const;
    await log((context) => logImportEnd(context, run.fileName, end));
    throw error;
  });
  await log((context) => logImportEnd(context, run.fileName, { state: 'done', report }));
  return { ...found, counts: report.counts };
}

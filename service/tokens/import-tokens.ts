import { examplesOfEach } from '../../contract/imports/index.ts';
import type { FileHints, TokenImportReport } from '../../contract/tokens/index.ts';
import type { FileSource, JobEnd, RunningJob, WriteContext } from '../core/index.ts';
import { readTokenFile } from './files/index.ts';
import { importEntries, type EntryResult } from './import-entries.ts';

export interface TokenImport {
  source: FileSource;
  fileName: string;
  hints: FileHints;
  isRehearsal: boolean;
}

const entriesInStep = 500;

function tally(report: TokenImportReport, results: EntryResult[]): void {
  for (const { entry, outcome, note } of results) {
    report.counts[outcome] += 1;
    if (report.counts[outcome] > examplesOfEach) continue;
    const { line, serial, token } = entry;
    const kind = token ? { type: token.type, digits: token.digits, period: token.period } : null;
    report.examples.push({ line, outcome, serial, token: kind, note });
  }
}

/** The one importer, for the console and the command. It goes on from the driver's report. */
export async function importTokens(
  driver: Pick<RunningJob<unknown, TokenImportReport>, 'report' | 'step'>,
  run: TokenImport,
  onResults?: (results: EntryResult[]) => void,
): Promise<TokenImportReport> {
  const entries = await readTokenFile(run.source, run.hints);
  const report = driver.report ?? {
    counts: { created: 0, updated: 0, unchanged: 0, refused: 0 },
    examples: [],
  };
  let done = Object.values(report.counts).reduce((sum, count) => sum + count, 0);
  while (done < entries.length) {
    await driver.step(async (context) => {
      const results = await importEntries(context, entries.slice(done, done + entriesInStep), run);
      tally(report, results);
      onResults?.(results);
      done += results.length;
      return { done, total: entries.length, report };
    });
  }
  return report;
}

export function logImportEnd(
  { audit }: WriteContext,
  file: string,
  { state, report, failure }: Omit<JobEnd<unknown, TokenImportReport>, 'input'>,
): void {
  const cancelled = state === 'cancelled' || undefined;
  const detail = { file, ...report?.counts, cancelled };
  audit({ event: 'tokenImportEnded', failure: failure?.error, detail });
}

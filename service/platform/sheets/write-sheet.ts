import { setImmediate } from 'node:timers/promises';
import { inRuns } from './chunks.ts';
import type { SheetCell } from './sheet.ts';
import { writeCsv } from './text/write-csv.ts';

/** However long the caller's runs are, other requests get a turn between short ones. */
async function* paced(rows: AsyncIterable<SheetCell[][]>): AsyncGenerator<SheetCell[][], void> {
  for await (const run of rows) {
    for (const shortRun of inRuns(run, 100)) {
      yield shortRun;
      await setImmediate();
    }
  }
}

/** Takes rows only as fast as the bytes are taken. Stopping early ends `rows` too. */
export async function* writeSheet(
  format: 'xlsx' | 'csv',
  columns: string[],
  rows: AsyncIterable<SheetCell[][]>,
): AsyncIterable<Buffer> {
  // The workbook library stays off the start-up path.
  const write =
    format === 'csv' ? writeCsv : (await import('./workbook/write-workbook.ts')).writeWorkbook;
  yield* write(columns, paced(rows));
}

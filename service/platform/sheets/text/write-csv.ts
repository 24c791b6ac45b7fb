import { stringify } from 'csv-stringify/sync';
import type { SheetCell } from '../sheet.ts';
import { guard } from './formula-guard.ts';

/** CSV lines with no byte-order mark, for appending to a file. */
export function csvText(rows: SheetCell[][]): string {
  return stringify(rows, {
    record_delimiter: '\r\n',
    // Where Excel splits at semicolons or tabs, a formula could otherwise start inside a cell.
    quoted_match: /[\r\n;\t|]|^\s|\s$/,
    cast: { string: guard },
  });
}

export async function* writeCsv(
  columns: string[],
  rows: AsyncIterable<SheetCell[][]>,
): AsyncGenerator<Buffer> {
  // Without the mark, Excel reads UTF-8 as the machine's own code page.
  yield Buffer.from(`\ufeff${csvText([columns])}`);
  for await (const run of rows) yield Buffer.from(csvText(run));
}

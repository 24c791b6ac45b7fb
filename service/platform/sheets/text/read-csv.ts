import { message } from '#contract/platform/core';
import type { FileSource } from '#service/platform/core';
import { refuseIfNotTable } from '../file-kind.ts';
import { refuseIfTooLong, refuseIfTooWide } from '../limits.ts';
import type { Grid, SheetRow } from '../sheet.ts';
import { trimCell } from '../trim-cell.ts';
import { decode, encodingOf } from './encoding.ts';
import { unguard } from './formula-guard.ts';
import { garbledIn } from './garbled.ts';
import { recordsOf } from './records.ts';

const separators = [',', ';', '\t', '|'];

/** `copy /a` and other DOS tools end a file with this character. */
const endOfFile = '\x1a';

function tidyCell(cell: string): string {
  if (cell === endOfFile) return '';
  // The parser keeps a cell's quotes when spaces follow the closing one.
  const text = cell.startsWith('"') ? cell.replace(/^"(.*)"[ \t]+$/, '$1') : cell;
  return trimCell(unguard(text));
}

function tidyRow({ line, cells }: SheetRow, garbled: RegExp): SheetRow {
  const row = { line, cells: cells.map(tidyCell) };
  refuseIfTooWide(row.cells.findLastIndex(Boolean) + 1, line);
  for (const cell of cells) refuseIfTooLong(cell, line);
  const isGarbled = cells.some((cell) => garbled.test(cell));
  return isGarbled ? { ...row, problem: message('files', 'garbledRow') } : row;
}

/** The file as each separator that it may have would split it. */
export async function textGrids(source: FileSource): Promise<Grid[]> {
  const encoding = await encodingOf(source);
  const garbled = await garbledIn(source, encoding);
  const start = await source.read(0, Math.min(8192, source.size));
  const opening = new TextDecoder(encoding).decode(start, { stream: true });
  refuseIfNotTable(opening);

  const declared = /^"?sep=([^"\r\n])"?[,;\t]*[\r\n]/i.exec(opening)?.[1];
  return (declared ? [declared] : separators).map((separator) => ({
    canShift: true,
    async *rows(usualWidth) {
      for await (const run of recordsOf(decode(source, encoding), separator, usualWidth)) {
        yield run.map((row) => tidyRow(row, garbled)).filter(({ cells }) => cells.some(Boolean));
      }
    },
  }));
}

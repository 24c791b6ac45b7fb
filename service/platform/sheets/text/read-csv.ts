import { message } from '#contract/platform/core';
import type { FileSource } from '#service/platform/core';
import { refuseIfNotTable } from '../file-kind.ts';
import { refuseIfTooLong, refuseIfTooWide } from '../limits.ts';
import type { Grid, SheetRow } from '../sheet.ts';
import { trimCell } from '../trim-cell.ts';
import { decode, encodingOf, sampleOf } from './encoding.ts';
import { unguard } from './formula-guard.ts';
import { recordsOf } from './records.ts';

const separators = [',', ';', '\t', '|'];

/** `copy /a` and other DOS tools end a file with this character. */
const endOfFile = '\x1a';

/** Windows-1252's five unassigned bytes, and UTF-8 that is read as it, as in ZoÃ« and Oâ€™Brien. */
const misread = /[\x81\x8d\x8f\x90\x9d]|[Â-ÈÌÎ-Ñ×-Ù][\xa0-¿Œ-™]|[à-í][¡-¿Œ-™]{2}/;

/** Mac Roman that is read as Windows-1252, as in JosŽ, MŸller and Pe–a. */
const macRoman =
  /[a-z]([ŠŒŽŸ‡ˆ‰‹˜]|‘(?![a-z]))|[A-Za-z][ŠŒŽŸ‡ˆ‰‹˜•™¿§][a-z]|[aeiou]–[aeiou]|[A-Z]—[a-z]/;

/** A row that matches is refused, so that no name is stored with wrong letters. */
async function garbledIn(source: FileSource, encoding: string): Promise<RegExp> {
  if (encoding !== 'windows-1252') return /\ufffd/;
  const sample = new TextDecoder(encoding).decode(await sampleOf(source));
  // Mar’a could be a name, except in a Mac's file, which may also end its lines with a return alone.
  const isFromMac = macRoman.test(sample) || (sample.includes('\r') && !sample.includes('\n'));
  return new RegExp(`${misread.source}|${macRoman.source}${isFromMac ? '|[Œ-™]' : ''}`);
}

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

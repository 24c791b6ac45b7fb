import { giveWay } from '#service/platform/core';
import type { IsKnownColumn, SheetRow } from './sheet.ts';

export interface Header {
  row: SheetRow;
  /** How many of its cells name a column that the caller knows. */
  known: number;
  filled: number;
}

export function filledCount({ cells }: SheetRow): number {
  return cells.filter(Boolean).length;
}

/** What Excel, PowerShell, Entra, sqlcmd and Markdown write around a table. */
export function isDirective(row: SheetRow): boolean {
  const first = row.cells[0] ?? '';
  if (/^-{3,}$/.test(first)) return row.cells.every((cell) => /^-*$/.test(cell));
  return (
    /^(#TYPE \S+|version: ?v\d+\.\d+|sep=.?|```\w*|\(\d+ rows?( affected)?\))$/i.test(first) &&
    filledCount(row) === 1
  );
}

/** Titles are narrower than the table, so the header is the first row of the usual width. */
function firstFullRow(candidates: Header[]): Header | undefined {
  const widths = candidates.map(({ filled }) => filled).filter((filled) => filled > 1);
  const usual = widths.sort((left, right) => left - right)[Math.floor(widths.length / 2)] ?? 1;
  return candidates.find(
    ({ row, filled }) => filled * 2 > usual && row.cells.findLastIndex(Boolean) + 1 >= usual,
  );
}

/** The likeliest header among a file's first rows. */
export async function findHeader(
  sample: SheetRow[],
  isKnownColumn: IsKnownColumn,
): Promise<Header | undefined> {
  const candidates: Header[] = [];
  for (const row of sample.filter((one) => !isDirective(one))) {
    const known = row.cells.filter((cell) => cell !== '' && isKnownColumn(cell)).length;
    candidates.push({ row, known, filled: filledCount(row) });
    // A row can hold a million characters.
    await giveWay();
  }
  const guess = firstFullRow(candidates);
  const [best] = candidates.toSorted((left, right) => right.known - left.known);
  if (!guess || !best || best.known === 0) return guess;
  // A record can hold a few words that also name columns, such as Active and Mobile.
  const isRecord =
    guess.known > 0 &&
    guess.row.line < best.row.line &&
    guess.filled >= best.filled &&
    best.known * 2 <= best.filled;
  if (best.known > 1) return isRecord ? guess : best;

  // One known word proves little: a title may say Users, and a value may say Active.
  if (best.row.line > guess.row.line) return guess.filled === 1 ? best : guess;
  const isTitle = guess.known > 0 || (best.filled < guess.filled && !looksLikeData(guess));
  const standsOverOneColumn =
    best.filled === 1 && candidates.filter(({ filled }) => filled === 1).length * 2 > sample.length;
  return isTitle && !standsOverOneColumn ? guess : best;
}

const mailAddress = /^[^\s@]+@[^\s@]+\.\p{L}+$/u;
const numberOrDate = /^[+(]?\d[\d\s()./-]{4,}$/;

export function looksLikeData({ row, known, filled }: Header): boolean {
  if (known > 1 && known * 2 >= filled) return false;
  return row.cells.some(
    (cell) => mailAddress.test(cell) || (known === 0 && numberOrDate.test(cell)),
  );
}

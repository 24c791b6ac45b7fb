import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import {
  secretEncoding,
  type FileHints,
  type SecretEncoding,
} from '#contract/methods/hardware-tokens';
import { message, refusal } from '#contract/platform/core';
import type { FileSource } from '#service/platform/core';
import { bareRows, type SheetRow } from '#service/platform/sheets';
import { decodeSecret } from '../check-token.ts';
import { entryOf, refused, refuseIfTooMany, unreadable, type Entry } from './entry.ts';
import { headerless, isTokenColumn, layoutUnder, type Cells, type Layout } from './layouts.ts';

interface ReadRow {
  line: number;
  cells: Cells;
  layout: Layout;
  problem: string | undefined;
}

const secretShapes = [
  /[a-z\d]{20}|^(?=.*\d)[a-z\d]{16}/i,
  /^[A-Z]{16}/,
  /^(?:[a-z\d]{2}[ :-]){9}|^(?:[a-z\d]{4}[ -]){3}[a-z\d]{4}\b|^(?:[a-z\d]{8}[ -]){2}/i,
  /\dE\+\d/i,
];

/** Longer than a word, or in even groups, or what a spreadsheet has left of a long number. */
const mayHoldSecret = ({ cells }: SheetRow): boolean =>
  cells.some((cell) => secretShapes.some((shape) => shape.test(cell)));

/** A row that stands above the table, and is plainly no token whose secret was left out. */
const isTitle = (row: SheetRow): boolean =>
  !mayHoldSecret(row) && /\s|^\D*$/.test(row.cells[0] ?? '');

function shiftProblem({ cells }: SheetRow, { width = Infinity }: Layout): string | undefined {
  const found = cells.findLastIndex(Boolean) + 1;
  return found > width ? message('files', 'tooManyCells', { found, expected: width }) : undefined;
}

async function readRows(source: FileSource, hints: FileHints): Promise<ReadRow[]> {
  let layout = headerless(hints);
  let rows: ReadRow[] = [];
  let hasBegun = false;
  for await (const row of bareRows(source, isTokenColumn)) {
    const header = layoutUnder(row.cells);
    if (header?.twice) throw unreadable('columnTwice', { line: row.line, name: header.twice });
    if (header) {
      if (!hasBegun) rows = [];
      [layout, hasBegun] = [header, true];
      continue;
    }
    const isComment = /^#(\s|$)/.test(row.cells[0] ?? '');
    if (isComment || (!hasBegun && isTitle(row))) continue;
    hasBegun ||= mayHoldSecret(row);
    const problem = row.problem ?? shiftProblem(row, layout);
    refuseIfTooMany(rows.push({ line: row.line, cells: layout.read(row.cells), layout, problem }));
  }
  if (!hasBegun) throw unreadable('noSecrets');
  return rows;
}

/** Some secrets are both hex and Base32, so the others in the file must leave no doubt. */
function encodingShownBy(rows: ReadRow[]): SecretEncoding {
  const fits = rows.map(({ cells }) =>
    secretEncoding.options.filter((encoding) => decodeSecret(cells.secret ?? '', encoding)),
  );
  const [only, other] = new Set(fits.filter((encodings) => encodings.length === 1).flat());
  if (other || (!only && fits.some((encodings) => encodings.length > 1)))
    throw refusal('tokenEncodingNeeded');
  return only ?? 'hex';
}

export async function readTable(source: FileSource, hints: FileHints): Promise<Entry[]> {
  const rows = await readRows(source, hints);
  if (rows.length > 0 && !hints.type && !rows.some(({ cells }) => cells.type))
    throw refusal('tokenTypeNeeded');
  const unsaid = rows.filter(({ layout, cells }) => !layout.encoding && !cells.privateId);
  const usualEncoding = hints.encoding ?? encodingShownBy(unsaid);

  const entries: Entry[] = [];
  for (const { line, cells, layout, problem } of rows) {
    const written = {
      ...cells,
      type: cells.type || hints.type,
      digits: cells.digits || hints.digits,
      algorithm: cells.algorithm || hints.algorithm,
    };
    const encoding = hints.encoding ?? layout.encoding ?? usualEncoding;
    entries.push(problem ? refused(line, cells.serial, problem) : entryOf(line, written, encoding));
    if (entries.length % 500 === 0) await yieldToEventLoop();
  }
  return entries;
}

import type { XmlAttributes } from '#service/platform/core';
import {
  inFigures,
  longestRow,
  refuseIfTooLong,
  refuseIfTooWide,
  textCounter,
  tooLarge,
  unreadable,
} from '../limits.ts';
import type { SheetRow } from '../sheet.ts';
import { trimCell } from '../trim-cell.ts';
import { CellText } from './cell-text.ts';
import { plainNumber, type NumberFormat } from './number-formats.ts';
import type { SharedStrings } from './shared-strings.ts';
import { visitInSteps } from './xml.ts';

export interface Lookups {
  strings: SharedStrings;
  formats: NumberFormat[];
}

/** Stands for a formula that was saved with no result, which must not pass for an empty cell. */
const noResult = '#N/A';

/** The column of an address such as AB12, from zero. */
function columnOf(address: string): number {
  let column = 0;
  for (let index = 0; address.charCodeAt(index) >= 65; index += 1) {
    column = column * 26 + (address.charCodeAt(index) & 31);
  }
  if (column === 0) throw unreadable('workbookDamaged');
  return column - 1;
}

function valueOf(text: string, { t: type, s: style }: XmlAttributes, lookups: Lookups): string {
  if (text === '') return '';
  switch (type) {
    case 's': {
      const shared = lookups.strings(Number(text));
      if (shared === undefined) throw unreadable('workbookDamaged');
      return shared;
    }
    case 'b':
      return text === '1' || text === 'true' ? 'TRUE' : 'FALSE';
    case 'd':
      return text.slice(0, 10);
    case 'n':
    case undefined: {
      const format = lookups.formats[Number(style ?? 0)] ?? plainNumber;
      return Number.isFinite(Number(text)) ? format(Number(text)) : text;
    }
    default:
      return text;
  }
}

export async function* worksheetRows(
  chunks: AsyncIterable<Buffer>,
  lookups: Lookups,
  mostText: number,
): AsyncGenerator<SheetRow[]> {
  const content = new CellText();
  const rows: SheetRow[] = [];
  let row: SheetRow = { line: 0, cells: [] };
  let cell: XmlAttributes = {};
  let column = -1;
  let hasFormula = false;
  let rowLength = 0;
  const count = textCounter(mostText);

  function closeCell(): void {
    const text = content.take();
    const lacksResult = hasFormula && text === '' && cell.t !== 'str';
    const written = lacksResult ? noResult : valueOf(text, cell, lookups);
    // Before it is trimmed, since what is left keeps all of it in memory.
    count(written);
    const value = trimCell(written);
    if (value === '') return;
    refuseIfTooWide(column + 1, row.line);
    refuseIfTooLong(value, row.line);
    if ((rowLength += value.length) > longestRow)
      throw tooLarge('rowTooFull', { line: row.line, limit: inFigures(longestRow) });
    while (row.cells.length < column) row.cells.push('');
    row.cells[column] = value;
  }

  const steps = visitInSteps(chunks, {
    open(name, attributes) {
      content.open(name);
      if (name === 'c') {
        cell = attributes;
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        hasFormula = false;
      } else if (name === 'f') {
        hasFormula = true;
      } else if (name === 'row') {
        const line = Number(attributes.r ?? row.line + 1);
        if (!(line > row.line)) throw unreadable('workbookDamaged');
        row = { line, cells: [] };
        [column, rowLength] = [-1, 0];
      }
    },
    text: (text) => content.text(text),
    close(name) {
      content.close(name);
      if (name === 'c') closeCell();
      else if (name === 'row' && row.cells.length > 0) rows.push(row);
    },
  });
  try {
    while (!(await steps.next()).done) yield rows.splice(0);
  } finally {
    await steps.return();
  }
}

import { message } from '#contract/platform/core';
import { columnKey, isPasswordColumn } from './column-names.ts';
import { isDirective } from './header.ts';
import { unreadable } from './limits.ts';
import type { IsKnownColumn, SheetRow } from './sheet.ts';

export interface Table {
  columns: string[];
  droppedColumns: string[];
  /** Fits a row of the file to the columns. A row that holds no record gives nothing. */
  fit(row: SheetRow): SheetRow | undefined;
}

/** Some programs end every row but the header with a separator. */
function widthOf(header: string[], body: SheetRow[]): number {
  const endsInSeparator = ({ cells }: SheetRow): boolean =>
    cells.length === header.length + 1 && cells.at(-1) === '';
  return header.length + Number(body.length > 0 && body.every(endsInSeparator));
}

/** Files joined end to end repeat their header, and need not keep its order. */
function headerSpotter(names: string[], isKnownColumn: IsKnownColumn): (row: SheetRow) => boolean {
  const known = new Set(names.filter((name) => name !== '' && isKnownColumn(name)));
  const knownCount = (cells: string[]): number => {
    let count = 0;
    for (const cell of cells) if (known.has(cell)) count += 1;
    return count;
  };

  return ({ cells, line }) => {
    const isSame =
      names.every((name, index) => name === (cells[index] ?? '')) &&
      !cells.slice(names.length).some(Boolean);
    if (isSame) return true;
    const count = knownCount(cells);
    if (count < 2 || count * 2 <= known.size) return false;
    if (cells.map(columnKey).join() === names.map(columnKey).join()) return true;
    throw unreadable('secondHeader', { line });
  };
}

export function tableUnder(
  header: string[],
  body: SheetRow[],
  canShift: boolean,
  isKnownColumn: IsKnownColumn,
): Table {
  const names = header.slice(0, header.findLastIndex(Boolean) + 1);
  const droppedColumns = names.filter(isPasswordColumn);
  const hasPasswords = droppedColumns.length > 0;
  const kept = [...names.keys()].filter((index) => {
    const name = names[index];
    return name ? !isPasswordColumn(name) : body.some(({ cells }) => cells[index]);
  });
  const width = hasPasswords ? header.length : widthOf(header, body);
  const isHeader = headerSpotter(names, isKnownColumn);

  function shiftProblem(cells: string[]): string | undefined {
    const counts = { found: cells.length, expected: names.length };
    if (cells.length > width || cells.findLastIndex(Boolean) >= names.length) {
      return message('files', 'tooManyCells', counts);
    }
    // Leaving out the last cells is harmless, but looks just like a password that moved left.
    if (hasPasswords && cells.length < names.length) return message('files', 'tooFewCells', counts);
    return undefined;
  }

  return {
    columns: kept.map(
      (index) => names[index] || message('files', 'unnamedColumn', { number: index + 1 }),
    ),
    droppedColumns,
    fit(row) {
      if (isDirective(row) || isHeader(row)) return undefined;
      const problem = canShift && shiftProblem(row.cells);
      if (problem) return { line: row.line, cells: kept.map(() => ''), problem };
      const cells = kept.map((index) => row.cells[index] ?? '');
      return cells.some(Boolean) ? { ...row, cells } : undefined;
    },
  };
}

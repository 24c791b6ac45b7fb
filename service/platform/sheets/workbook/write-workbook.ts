import { writeXlsxStream, XLSX_MAX_ROWS_PER_SHEET as excelRows } from 'hucre/xlsx';
import { inFigures, longestCell, tooLarge } from '../limits.ts';
import type { SheetCell } from '../sheet.ts';
import { escapeText } from './cell-text.ts';

const excelColumns = 16_384;

// The text format keeps a cell text when someone edits it.
const textStyle = { numFmt: '@' };
const headerStyle = { ...textStyle, font: { name: 'Calibri', size: 11, bold: true } };

function cellValue(cell: SheetCell): SheetCell {
  if (typeof cell === 'number' && Number.isFinite(cell)) return cell;
  if (cell === null || cell === '') return null;
  const text = String(cell);
  if (text.length > longestCell) {
    throw tooLarge('cellTooLongForExcel', { limit: inFigures(longestCell) });
  }
  return escapeText(text);
}

export async function* writeWorkbook(
  columns: string[],
  runs: AsyncGenerator<SheetCell[][], void>,
): AsyncGenerator<Buffer> {
  if (columns.length > excelColumns) {
    throw tooLarge('tooManyColumnsForExcel', { limit: inFigures(excelColumns) });
  }
  const firstRun = (await runs.next()).value ?? [];
  let [count, current]: [number, SheetCell[]] = [0, []];
  function* valuesOf(run: SheetCell[][]): Generator<SheetCell[]> {
    for (const cells of run) {
      count += 1;
      if (count > excelRows)
        throw tooLarge('tooManyRowsForExcel', { limit: inFigures(excelRows - 1) });
      yield (current = cells.map(cellValue));
    }
  }
  async function* rows(): AsyncGenerator<SheetCell[]> {
    yield* valuesOf([columns, ...firstRun]);
    for await (const run of runs) yield* valuesOf(run);
  }

  const layout = columns.map((column, index) => {
    // Widths precede the rows in the file, so they are judged from the first few.
    const lengths = firstRun.map((row) => String(row[index] ?? '').length);
    return {
      width: Math.min(60, Math.max(10, column.length, ...lengths) + 2),
      // hucre streams with one style for each column, which it asks for as it writes each cell.
      get style() {
        if (typeof current[index] !== 'string') return undefined;
        return count === 1 ? headerStyle : textStyle;
      },
    };
  });
  try {
    const options = { name: 'data', columns: layout, freezePane: { rows: 1 } };
    for await (const bytes of writeXlsxStream(rows(), options)) yield Buffer.from(bytes);
  } finally {
    // The caller may close its database next, so its rows must have ended by then.
    await runs.return();
  }
}

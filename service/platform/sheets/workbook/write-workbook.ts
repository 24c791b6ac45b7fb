import ExcelJS, { type CellValue, type Style, type Worksheet } from 'exceljs';
import { PassThrough, type Writable } from 'node:stream';
import { inFigures, longestCell, tooLarge } from '../limits.ts';
import type { SheetCell } from '../sheet.ts';
import { escapeText } from './cell-text.ts';

const excelRows = 1_048_576;
const excelColumns = 16_384;

// exceljs knows a style by its identity, so sharing these spares it work on every cell. The
// text format keeps a cell text when someone edits it.
const headerStyle: Partial<Style> = {
  numFmt: '@',
  font: { name: 'Calibri', size: 11, bold: true },
};
const textStyle: Partial<Style> = { numFmt: '@' };
const numberStyle: Partial<Style> = {};

function cellValue(cell: SheetCell): CellValue {
  if (typeof cell === 'number' && Number.isFinite(cell)) return cell;
  if (cell === null || cell === '') return null;
  const text = String(cell);
  if (text.length > longestCell) {
    throw tooLarge('cellTooLongForExcel', { limit: inFigures(longestCell) });
  }
  // Only in rich text does exceljs ask for white space to be preserved.
  const escaped = escapeText(text);
  return /^\s|\n|\s$/.test(escaped) ? { richText: [{ text: escaped }] } : escaped;
}

function addRow(sheet: Worksheet, cells: SheetCell[], style: Partial<Style>): void {
  const row = sheet.addRow(cells.map(cellValue));
  if (row.number > excelRows) {
    throw tooLarge('tooManyRowsForExcel', { limit: inFigures(excelRows - 1) });
  }
  row.eachCell((cell) => {
    cell.style = typeof cell.value === 'number' ? numberStyle : style;
  });
  row.commit();
}

/** Widths precede the rows in the file, so they are judged from the first few. */
function addHeader(sheet: Worksheet, columns: string[], firstRows: SheetCell[][]): void {
  sheet.columns = columns.map((column, index) => {
    const lengths = firstRows.map((row) => String(row[index] ?? '').length);
    return { width: Math.min(60, Math.max(10, column.length, ...lengths) + 2) };
  });
  addRow(sheet, columns, headerStyle);
}

/**
 * exceljs has no back-pressure: it queues whatever the zip has not taken. An empty write to that
 * queue is answered once everything before it has gone.
 */
function drained(sheet: Worksheet, output: Writable): Promise<void> {
  const [queue] = (sheet as unknown as { stream: { pipes: [Writable] } }).stream.pipes;
  return new Promise((resolve) => {
    const finish = (): void => {
      output.off('close', finish);
      resolve();
    };
    if (output.destroyed) return finish();
    output.on('close', finish);
    queue.write(Buffer.alloc(0), finish);
  });
}

export async function* writeWorkbook(
  columns: string[],
  rows: AsyncIterable<SheetCell[][]>,
): AsyncGenerator<Buffer> {
  if (columns.length > excelColumns) {
    throw tooLarge('tooManyColumnsForExcel', { limit: inFigures(excelColumns) });
  }
  const output = new PassThrough();
  const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({ stream: output, useStyles: true });
  workbook.creator = workbook.lastModifiedBy = 'Lanyard';
  const sheet = workbook.addWorksheet('data', { views: [{ state: 'frozen', ySplit: 1 }] });

  async function addRows(): Promise<void> {
    let hasHeader = false;
    for await (const run of rows) {
      if (!hasHeader) addHeader(sheet, columns, run);
      hasHeader = true;
      for (const cells of run) addRow(sheet, cells, textStyle);
      await drained(sheet, output);
      if (output.destroyed) return;
    }
    if (!hasHeader) addHeader(sheet, columns, []);
  }

  const adding = addRows();
  adding
    .then(() => (output.destroyed ? undefined : workbook.commit()))
    .catch((error: Error) => output.destroy(error));
  try {
    yield* output as AsyncIterable<Buffer>;
  } finally {
    output.destroy();
    // The caller may close its database next, so `rows` must have ended by then.
    await Promise.allSettled([adding]);
  }
}

import { largestUpload } from '#contract/platform/jobs';
import type { FileSource } from '#service/platform/core';
import { chooseSeparator, chooseWorksheet, type Sample } from './choose-grid.ts';
import { inRuns } from './chunks.ts';
import { kindOf } from './file-kind.ts';
import { isDirective, looksLikeData, type Header } from './header.ts';
import { inFigures, inMegabytes, mostRows, tooLarge, unreadable } from './limits.ts';
import type { IsKnownColumn, Sheet, SheetRow } from './sheet.ts';
import { tableUnder } from './table.ts';
import { textGrids } from './text/read-csv.ts';

async function sampleFile(
  source: FileSource,
  isKnownColumn: IsKnownColumn,
): Promise<Sample | undefined> {
  if ((await kindOf(source)) === 'text') {
    return chooseSeparator(await textGrids(source), isKnownColumn);
  }
  // The zip and XML libraries stay off the start-up path.
  const { worksheetGrids } = await import('./workbook/read-workbook.ts');
  return chooseWorksheet(await worksheetGrids(source), isKnownColumn);
}

export function refuseIfTooLarge({ size }: FileSource): void {
  if (size > largestUpload) throw tooLarge('tooLarge', { limit: inMegabytes(largestUpload) });
}

async function findTable(
  source: FileSource,
  isKnownColumn: IsKnownColumn,
): Promise<Sample & { header: Header }> {
  refuseIfTooLarge(source);
  const sample = await sampleFile(source, isKnownColumn);
  if (sample?.failure) throw sample.failure;
  if (!sample?.header) throw unreadable('isEmpty');
  return { ...sample, header: sample.header };
}

/** Every row that holds something, for a layout that may have no header. */
export async function* bareRows(
  source: FileSource,
  isKnownColumn: IsKnownColumn,
): AsyncGenerator<SheetRow> {
  const { grid, header } = await findTable(source, isKnownColumn);
  for await (const run of grid.rows(header.row.cells.length))
    yield* run.filter((row) => !isDirective(row));
}

/** Finds the table in a text file or a workbook. Nothing stays open between reads. */
export async function openSheet(
  source: FileSource,
  options: { isKnownColumn(header: string): boolean },
): Promise<Sheet> {
  const isKnownColumn: IsKnownColumn = (header) => options.isKnownColumn(header);
  const { grid, header, body } = await findTable(source, isKnownColumn);
  const headerLine = header.row.line;
  if (looksLikeData(header)) throw unreadable('headerMissing', { line: headerLine });
  const table = tableUnder(header.row.cells, body, grid.canShift, isKnownColumn);

  return {
    columns: table.columns,
    droppedColumns: table.droppedColumns,
    headerLine,
    async *rows() {
      let count = 0;
      for await (const run of grid.rows(body[0]?.cells.length)) {
        const rows = run.flatMap((row) => (row.line > headerLine && table.fit(row)) || []);
        count += rows.length;
        if (count > mostRows) throw tooLarge('tooManyRows', { limit: inFigures(mostRows) });
        yield* inRuns(rows);
      }
    },
  };
}

import { message, refusal, type Details, type Refusal } from '#contract/platform/core';

export const megabyte = 1024 * 1024;

export const mostRows = 1_000_000;
export const mostColumns = 2_000;
/** In characters. This is Excel's own limit. */
export const longestCell = 32_767;
/** For a row of a text file, and for the text of a workbook's cell. */
export const longestRow = megabyte;
export const largestUnpacked = 1024 * megabyte;
export const mostZipEntries = 10_000;

type FileMessage = Parameters<typeof message<'files'>>[1];

export function unreadable(key: FileMessage, details?: Details): Refusal {
  return refusal('fileUnreadable', { problem: message('files', key, details) });
}

export function tooLarge(key: FileMessage, details?: Details): Refusal {
  return refusal('fileTooLarge', { problem: message('files', key, details) });
}

export const inFigures = (count: number): string => count.toLocaleString('en-US');

export const inMegabytes = (bytes: number): string => `${inFigures(bytes / megabyte)} MB`;

export function refuseIfTooWide(width: number, line: number): void {
  if (width > mostColumns)
    throw tooLarge('tooManyColumns', { line, limit: inFigures(mostColumns) });
}

export function refuseIfTooLong(cell: string, line: number): void {
  if (cell.length > longestCell) {
    throw tooLarge('cellTooLong', { line, limit: inFigures(longestCell) });
  }
}

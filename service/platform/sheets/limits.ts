import { message, refusal, type Details, type Refusal } from '#contract/platform/core';
import { largestUpload } from '#contract/platform/jobs';

export const megabyte = 1024 * 1024;

export const mostRows = 1_000_000;
export const mostColumns = 2_000;
/** In characters. This is Excel's own limit. */
export const longestCell = 32_767;
/** In bytes for a text file, and in characters for a workbook. */
export const longestRow = megabyte;
export const largestUnpacked = 1024 * megabyte;
export const mostZipEntries = 10_000;

/** In characters. A real workbook packs its text far less tightly, and a text file could hold no more. */
export const mostTextIn = (fileSize: number): number =>
  Math.min(largestUpload, Math.max(16 * megabyte, fileSize * 50));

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

/** Returns the function that counts a workbook's text as it is read, and refuses too much. */
export function textCounter(mostText: number): (text: string) => void {
  let count = 0;
  return (text) => {
    if ((count += text.length) > mostText)
      throw tooLarge('tooMuchText', { limit: inFigures(mostText) });
  };
}

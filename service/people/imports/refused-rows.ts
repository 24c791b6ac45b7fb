// The file of refused rows, each as it came, so that it can be mended there and imported again.
import { message } from '#contract/platform/core';
import type { StoredFile } from '#contract/platform/jobs';
import type { WriteContext } from '#service/platform/core';
import { appendToFile, asStoredFile, createFile } from '#service/platform/jobs';
import { csvText } from '#service/platform/sheets';

/** A row as the file has it. */
export interface AsWritten {
  columns: string[];
  cells: string[];
}

export type RefusedRow = AsWritten & { line: number; note: string };

export function refusedCsv(refused: RefusedRow[], isFirst: boolean): string {
  if (!refused[0]) return '';
  const rows = refused.map(({ line, note, cells }) => [line, note, ...cells]);
  const header = [message('imports', 'line'), message('imports', 'reason'), ...refused[0].columns];
  return isFirst ? `\ufeff${csvText([header, ...rows])}` : csvText(rows);
}

export async function addToRefusedFile(
  context: WriteContext,
  report: { refusedFile?: StoredFile | null },
  fileName: string,
  refused: RefusedRow[],
): Promise<void> {
  const csv = refusedCsv(refused, !report.refusedFile);
  if (!csv) return;
  report.refusedFile ??= asStoredFile(
    await createFile(context, `${fileName.replace(/\.\w+$/, '')}-refused.csv`),
  );
  await appendToFile(context, report.refusedFile.fileId, Buffer.from(csv));
}

// The file of refused rows, each as it came, so that it can be mended there and imported again.
import { message } from '#contract/platform/core';
import type { StoredFile } from '#contract/platform/jobs';
import type { WriteContext } from '#service/platform/core';
import { appendToFile, asStoredFile, createFile } from '#service/platform/jobs';
import { csvText } from '#service/platform/sheets';

export function refusedCsv(
  columns: string[],
  refused: { line: number; note: string; cells: string[] }[],
  isFirst: boolean,
): string {
  if (refused.length === 0) return '';
  const rows = refused.map(({ line, note, cells }) => [line, note, ...cells]);
  const header = [message('imports', 'line'), message('imports', 'reason'), ...columns];
  return isFirst ? `\ufeff${csvText([header, ...rows])}` : csvText(rows);
}

export async function addToRefusedFile(
  context: WriteContext,
  report: { refusedFile?: StoredFile | null },
  fileName: string,
  csv: string,
): Promise<void> {
  if (!csv) return;
  report.refusedFile ??= asStoredFile(
    await createFile(context, `${fileName.replace(/\.\w+$/, '')}-refused.csv`),
  );
  await appendToFile(context, report.refusedFile.fileId, Buffer.from(csv));
}

import { app, BrowserWindow, dialog } from 'electron';
import { open, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { isRefusal, refusal, type OutputOf } from '../contract/core/index.ts';
import { jobs, type StoredFile } from '../contract/jobs/index.ts';
import type { OperatorSession } from './operator-session.ts';

async function download(operator: OperatorSession, fileId: string, target: string): Promise<void> {
  const file = await open(target, 'wx', 0o600);
  try {
    for (let start: number | null = 0; start !== null;) {
      const part: OutputOf<typeof jobs.download> = await operator.call(jobs.download, {
        fileId,
        start,
      });
      await file.appendFile(Buffer.from(part.content, 'base64'));
      start = part.next;
    }
  } finally {
    await file.close();
  }
}

/** Asks where, and writes a file of the service's there. Gives the path, or null if the person cancels. */
export async function saveFile(
  operator: OperatorSession,
  { fileId, fileName }: StoredFile,
): Promise<string | null> {
  const [window] = BrowserWindow.getAllWindows();
  if (!window) return null;
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: path.join(app.getPath('downloads'), path.basename(fileName)),
    properties: ['showOverwriteConfirmation'],
  });
  if (canceled) return null;

  // Under another name until it is whole, so that a failure spoils no file that was there.
  const partial = `${filePath}.${fileId.slice(0, 8)}.part`;
  try {
    await download(operator, fileId, partial);
    await rename(partial, filePath);
    return filePath;
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    if (isRefusal(error) || !(error instanceof Error)) throw error;
    throw refusal('fileNotSaved', { cause: error.message.replaceAll(partial, filePath) });
  }
}

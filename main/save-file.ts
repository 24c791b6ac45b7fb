import { app, dialog } from 'electron';
import { randomUUID } from 'node:crypto';
import { open, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { isRefusal, refusal } from '#contract/platform/core';
import { jobs, type StoredFile } from '#contract/platform/jobs';
import type { OperatorSession } from './operator-session.ts';
import { consoleWindow } from './window/window.ts';

type ReadPart = (start: number) => Promise<{ content: string; next: number | null }>;

async function download(read: ReadPart, target: string): Promise<void> {
  const file = await open(target, 'wx', 0o600);
  try {
    for (let start: number | null = 0; start !== null;) {
      const part = await read(start);
      await file.appendFile(Buffer.from(part.content, 'base64'));
      start = part.next;
    }
  } finally {
    await file.close();
  }
}

/** Asks where, and has `write` make the file. Gives the path, or null if the person cancels. */
async function saveAs(
  fileName: string,
  write: (target: string) => Promise<void>,
): Promise<string | null> {
  const window = consoleWindow();
  if (!window) return null;
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: path.join(app.getPath('downloads'), path.basename(fileName)),
    properties: ['showOverwriteConfirmation'],
  });
  if (canceled) return null;

  // Under another name until it is whole, so that a failure spoils no file that was there.
  const partial = `${filePath}.${randomUUID().slice(0, 8)}.part`;
  try {
    await write(partial);
    await rename(partial, filePath);
    return filePath;
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    if (isRefusal(error) || !(error instanceof Error)) throw error;
    throw refusal('fileNotSaved', { cause: error.message.replaceAll(partial, filePath) });
  }
}

/** For a file that the service gives a part at a time. */
export function saveParts(fileName: string, read: ReadPart): Promise<string | null> {
  return saveAs(fileName, (target) => download(read, target));
}

export function saveFile(
  operator: OperatorSession,
  { fileId, fileName }: StoredFile,
): Promise<string | null> {
  return saveParts(fileName, (start) => operator.call(jobs.download, { fileId, start }));
}

export function saveText(fileName: string, text: string): Promise<string | null> {
  return saveAs(fileName, (target) => writeFile(target, text, { flag: 'wx' }));
}

export async function savePdf(fileName: string): Promise<string | null> {
  // Before the dialog, behind which the console may lock itself and show something else.
  const pdf = await consoleWindow()?.webContents.printToPDF({
    preferCSSPageSize: true,
    generateTaggedPDF: true,
  });
  if (!pdf) return null;
  return saveAs(fileName, (target) => writeFile(target, pdf, { flag: 'wx', mode: 0o600 }));
}

import { dialog } from 'electron';
import { userInfo } from 'node:os';
import path from 'node:path';
import { backups } from '#contract/hosting/backups';
import {
  mayRestore,
  type backupDeclarations,
  type DesktopHandlers,
} from '#contract/hosting/desktop';
import { failureOf, message, refusal } from '#contract/platform/core';
import type { Desk } from './desk.ts';
import { saveParts } from './save-file.ts';
import { restoreInChild } from './service/restore.ts';
import { consoleWindow } from './window/window.ts';

// Handlers are made for each call, so what lasts between two calls is kept by desk.
const chosenFiles = new WeakMap<Desk, string>();
const restoring = new WeakSet<Desk>();

async function chooseBackup(desk: Desk): Promise<string | null> {
  const window = consoleWindow();
  // The demo must never hold real data.
  if (!window || desk.state.isDemo || !mayRestore(desk.state)) throw refusal('notAllowedNow');
  const {
    filePaths: [file],
  } = await dialog.showOpenDialog(window, {
    defaultPath: path.join(desk.profile.folder, 'backups'),
    properties: ['openFile'],
  });
  if (file) chosenFiles.set(desk, file);
  return file ? path.basename(file) : null;
}

async function listedFile(desk: Desk, fileName: string): Promise<string> {
  const { schedule, usualFolder } = await desk.connection.operator.call(backups.overview, {});
  return path.join(schedule?.folder ?? usualFolder, fileName);
}

/** By now the screen that asked has gone, so the system says how it ended. */
function announce(type: 'info' | 'error', title: 'restored' | 'notRestored', detail: string): void {
  const window = consoleWindow();
  if (window)
    void dialog.showMessageBox(window, { type, message: message('backups', title), detail });
}

async function restore(desk: Desk, file: string, password: string): Promise<void> {
  const {
    profile,
    log,
    state: { stage },
  } = desk;
  // The service checks the permission and a fresh factor, and logs who asked.
  if (stage.name === 'signedIn')
    await desk.connection.operator.call(backups.beginRestore, { fileName: path.basename(file) });
  const order = {
    kind: 'restore',
    databaseFile: profile.databaseFile,
    databaseUrl: desk.databaseUrl,
    file,
    password,
    overwrites: stage.name !== 'firstRun',
    by: `Console restore (${stage.name === 'signedIn' ? stage.operator.user.userName : userInfo().username})`,
  } as const;

  await restoreInChild(order, {
    profile,
    log,
    withServiceStopped: (work) =>
      desk.withServiceStopped(work).then(
        () => announce('info', 'restored', message('backups', 'afterRestore')),
        (error: unknown) => {
          announce('error', 'notRestored', failureOf(error).message);
          throw error;
        },
      ),
  });
}

export function backupHandlers(desk: Desk): Pick<DesktopHandlers, keyof typeof backupDeclarations> {
  const restoreBackup: DesktopHandlers['restoreBackup'] = async ({ fileName, password }) => {
    const file = fileName ? await listedFile(desk, fileName) : chosenFiles.get(desk);
    if (!file || !mayRestore(desk.state) || restoring.has(desk)) throw refusal('notAllowedNow');
    restoring.add(desk);
    await restore(desk, file, password).finally(() => restoring.delete(desk));
  };
  return {
    saveBackup: ({ fileName }) =>
      saveParts(fileName, (start) =>
        desk.connection.operator.call(backups.download, { fileName, start }),
      ),
    chooseBackup: () => chooseBackup(desk),
    chooseBackupAtStart: () => chooseBackup(desk),
    restoreBackup,
    restoreBackupAtStart: restoreBackup,
  };
}

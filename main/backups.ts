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
import type { OpenProfile } from './open-profile.ts';
import { saveParts } from './save-file.ts';
import { restoreInChild } from './service/restore.ts';
import { consoleWindow } from './window/window.ts';

// Handlers are made for each call, so what lasts between two calls is kept by desk.
const chosenFiles = new WeakMap<OpenProfile, string>();
const restoring = new WeakSet<OpenProfile>();

async function chooseBackup(openProfile: OpenProfile): Promise<string | null> {
  const window = consoleWindow();
  // The demo must never hold real data.
  if (!window || openProfile.state.isDemo || !mayRestore(openProfile.state))
    throw refusal('notAllowedNow');
  const {
    filePaths: [file],
  } = await dialog.showOpenDialog(window, {
    defaultPath: path.join(openProfile.profile.folder, 'backups'),
    properties: ['openFile'],
  });
  if (file) chosenFiles.set(openProfile, file);
  return file ? path.basename(file) : null;
}

async function listedFile(openProfile: OpenProfile, fileName: string): Promise<string> {
  const { schedule, usualFolder } = await openProfile.connection.operator.call(
    backups.overview,
    {},
  );
  return path.join(schedule?.folder ?? usualFolder, fileName);
}

/** By now the screen that asked has gone, so the system says how it ended. */
function announce(type: 'info' | 'error', title: 'restored' | 'notRestored', detail: string): void {
  const window = consoleWindow();
  if (window)
    void dialog.showMessageBox(window, { type, message: message('backups', title), detail });
}

async function restore(openProfile: OpenProfile, file: string, password: string): Promise<void> {
  const {
    profile,
    log,
    state: { stage },
  } = openProfile;
  // The service checks the permission and a fresh factor, and logs who asked.
  if (stage.name === 'signedIn')
    await openProfile.connection.operator.call(backups.beginRestore, {
      fileName: path.basename(file),
    });
  const order = {
    kind: 'restore',
    databaseFile: profile.databaseFile,
    databaseUrl: openProfile.databaseUrl,
    file,
    password,
    overwrites: stage.name !== 'firstRun',
    by: `Console restore (${stage.name === 'signedIn' ? stage.operator.user.userName : userInfo().username})`,
  } as const;

  await restoreInChild(order, {
    profile,
    log,
    withServiceStopped: (work) =>
      openProfile.withServiceStopped(work).then(
        () => announce('info', 'restored', message('backups', 'afterRestore')),
        (error: unknown) => {
          announce('error', 'notRestored', failureOf(error).message);
          throw error;
        },
      ),
  });
}

export function backupHandlers(
  openProfile: OpenProfile,
): Pick<DesktopHandlers, keyof typeof backupDeclarations> {
  const restoreBackup: DesktopHandlers['restoreBackup'] = async ({ fileName, password }) => {
    const file = fileName ? await listedFile(openProfile, fileName) : chosenFiles.get(openProfile);
    if (!file || !mayRestore(openProfile.state) || restoring.has(openProfile))
      throw refusal('notAllowedNow');
    restoring.add(openProfile);
    await restore(openProfile, file, password).finally(() => restoring.delete(openProfile));
  };
  return {
    saveBackup: ({ fileName }) =>
      saveParts(fileName, (start) =>
        openProfile.connection.operator.call(backups.download, { fileName, start }),
      ),
    chooseBackup: () => chooseBackup(openProfile),
    chooseBackupAtStart: () => chooseBackup(openProfile),
    restoreBackup,
    restoreBackupAtStart: restoreBackup,
  };
}

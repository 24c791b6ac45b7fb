import { app, dialog, Menu, type BrowserWindow } from 'electron';
import path from 'node:path';
import { defaultProfileFolder } from '../native/keychain/index.ts';
import { serveBridge } from './bridge.ts';
import { startUpkeep } from './upkeep/index.ts';
import { declareAppProtocol, serveAppProtocol } from './window/app-protocol.ts';
import { guardPermissions, hardenAllPages } from './window/hardening.ts';
import { stayUpWhileShared } from './window/tray.ts';
import { bringToFront, createWindow, setApplicationMenu } from './window/window.ts';
import { demoFolderIn, Workspace } from './workspace.ts';

const home = defaultProfileFolder();
const isDemo = process.argv.includes('--demo');

function openConsole(): void {
  let window: BrowserWindow | undefined = undefined;
  // The service takes longest, so it is started before the window.
  const workspace = new Workspace(home, isDemo, (event, payload) => {
    if (window && !window.isDestroyed()) window.webContents.send(`lanyard:${event}`, payload);
  });
  guardPermissions(() => workspace.desk.capture.needsCamera);
  serveAppProtocol();
  const opened = (window = createWindow());
  serveBridge(workspace, opened);
  stayUpWhileShared(opened, workspace);
  opened.webContents.once('did-finish-load', () => {
    setApplicationMenu();
    startUpkeep(workspace);
  });

  app.on('second-instance', () => bringToFront(opened));
  app.on('activate', () => bringToFront(opened));
  // Applications' windows would otherwise keep the console running with nobody to lock it.
  opened.on('closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void workspace.desk.close().finally(() => app.exit());
  });
}

// Chromium keeps its lock in this folder, so there is one console for each profile.
app.setPath('userData', path.join(isDemo ? demoFolderIn(home) : home, 'chromium'));

if (app.requestSingleInstanceLock()) {
  declareAppProtocol();
  hardenAllPages();
  Menu.setApplicationMenu(null);
  app.on('window-all-closed', () => app.quit());
  app
    .whenReady()
    .then(openConsole)
    .catch((error: unknown) => {
      dialog.showErrorBox('Lanyard', error instanceof Error ? error.message : String(error));
      app.exit(1);
    });
} else {
  app.quit();
}

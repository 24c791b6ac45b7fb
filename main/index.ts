import { app, dialog, Menu } from 'electron';
import path from 'node:path';
import { defaultProfileFolder } from '#native/keychain';
import { serveBridge } from './bridge.ts';
import { startUpdates } from './updates/index.ts';
import { declareAppProtocol, serveAppProtocol } from './window/app-protocol.ts';
import { guardPermissions, hardenAllPages } from './window/hardening.ts';
import { stayUpWhileShared } from './window/tray.ts';
import { bringToFront, consoleWindow, createWindow, setApplicationMenu } from './window/window.ts';
import { demoFolderIn, Workspace } from './workspace.ts';

const home = defaultProfileFolder();
const isDemo = process.argv.includes('--demo');

function openConsole(): void {
  const loaded = Promise.withResolvers<undefined>();
  // Before the window, whose first colour follows the profile's theme.
  const workspace = new Workspace(home, isDemo, loaded.promise, (event, payload) =>
    consoleWindow()?.webContents.send(`lanyard:${event}`, payload),
  );
  guardPermissions(() => workspace.openProfile.capture.needsCamera);
  serveAppProtocol();
  const window = createWindow();
  serveBridge(workspace, window);
  stayUpWhileShared(window, workspace);
  window.webContents.once('did-stop-loading', () => {
    loaded.resolve(undefined);
    setApplicationMenu();
    startUpdates(workspace);
  });

  app.on('second-instance', () => bringToFront(window));
  app.on('activate', () => bringToFront(window));
  // Applications' windows would otherwise keep the console running with nobody to lock it.
  window.on('closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void workspace.openProfile.close().finally(() => app.exit());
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

// Only what it takes to open the window. The rest loads while the page starts, in its own process.
import { app, dialog, ipcMain, Menu } from 'electron';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { defaultProfileFolder } from '#native/keychain';
import type { RunningConsole } from './console.ts';
import { demoFolderIn } from './paths.ts';
import { declareAppProtocol, serveAppProtocol } from './window/app-protocol.ts';
import { guardPermissions, hardenAllPages } from './window/hardening.ts';
import { bringToFront, createWindow, takeStoredTheme } from './window/window.ts';

/** What can wait keeps out of the first screen's way for this long. */
const drawingMs = 80;

const home = defaultProfileFolder();
const isDemo = process.argv.includes('--demo');
const folder = isDemo ? demoFolderIn(home) : home;

async function openConsole(): Promise<void> {
  let running: RunningConsole | undefined;
  guardPermissions(() => running?.needsCamera() ?? false);
  serveAppProtocol();
  takeStoredTheme(folder);
  const window = createWindow();
  const loaded = new Promise<void>((resolve) =>
    window.webContents.once('did-stop-loading', resolve),
  );

  app.on('second-instance', () => bringToFront(window));
  app.on('activate', () => bringToFront(window));
  // Applications' windows would otherwise keep the console running with nobody to lock it.
  window.on('closed', () => app.quit());

  // Before the page's first call, it would wait for its script while this process is busy.
  const firstCall = Promise.withResolvers<undefined>();
  const starting = Promise.race([firstCall.promise, loaded]).then(async () => {
    const { runConsole } = await import('./console.ts');
    const drawn = loaded.then(() => pause(drawingMs));
    if (!window.isDestroyed()) running = runConsole(window, { home, isDemo, loaded: drawn });
  });
  ipcMain.handle('lanyard:call', async (...call) => {
    firstCall.resolve(undefined);
    await starting;
    return running?.answer(call);
  });
  await starting;
}

// Chromium keeps its lock in this folder, so there is one console for each profile.
app.setPath('userData', path.join(folder, 'chromium'));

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

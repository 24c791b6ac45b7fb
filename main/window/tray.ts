import { app, autoUpdater, Menu, Tray, type BrowserWindow } from 'electron';
import { setTimeout as pause } from 'node:timers/promises';
import { message } from '#contract/platform/core';
import { server } from '#contract/platform/server';
import type { OpenProfile } from '../open-profile.ts';
import { bundlePath } from '../paths.ts';
import type { Workspace } from '../workspace.ts';
import { bringToFront } from './window.ts';

/** A service that has hung must not keep the window open. */
const patienceMs = 3000;

async function isShared(openProfile: OpenProfile): Promise<boolean> {
  if (openProfile.state.serverAddress) return false;
  return (await openProfile.connection.gateway.call(server.isShared, {})).isOn;
}

function trayFor(window: BrowserWindow): Tray {
  const tray = new Tray(bundlePath('main/tray.png'));
  const open = (): void => bringToFront(window);
  tray.setToolTip(message('tray', 'tip'));
  tray.setContextMenu(
    Menu.buildFromTemplate([
      { label: message('tray', 'open'), click: open },
      { type: 'separator' },
      { label: message('tray', 'quit'), click: () => app.quit() },
    ]),
  );
  return tray.on('click', open);
}

/** While other consoles depend on this one's service, closing the window leaves it in the tray. */
export function stayUpWhileShared(window: BrowserWindow, workspace: Workspace): void {
  let tray: Tray | undefined;
  let isQuitting = false;
  app.on('before-quit', () => (isQuitting = true));
  // An update closes the windows first, and quits afterwards.
  autoUpdater.on('before-quit-for-update', () => (isQuitting = true));
  window.on('show', () => {
    tray?.destroy();
    tray = undefined;
  });

  async function close(): Promise<void> {
    const { openProfile } = workspace;
    const asking = isShared(openProfile).catch(() => false);
    if (!(await Promise.race([asking, pause(patienceMs, false)]))) return app.quit();
    // Whoever opens it again must prove who they are.
    if (openProfile.state.stage.name === 'signedIn') openProfile.connection.operator.lock();
    window.hide();
    tray ??= trayFor(window);
  }
  window.on('close', (event) => {
    if (isQuitting) return;
    event.preventDefault();
    void close();
  });
}

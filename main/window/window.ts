import { app, BrowserWindow, Menu, nativeTheme, session } from 'electron';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { bundlePath } from '../paths.ts';
import { appOrigin } from './app-protocol.ts';

/** Editing and zoom, with no reload or developer tools for a visitor to find. */
export function setApplicationMenu(): void {
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      { role: process.platform === 'darwin' ? 'appMenu' : 'fileMenu' },
      { role: 'editMenu' },
      {
        role: 'viewMenu',
        submenu: [
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          { role: 'resetZoom' },
          { role: 'togglefullscreen' },
        ],
      },
    ]),
  );
}

/** For the window's first colour. The preferences are opened in full later, and any fault is told then. */
export function takeStoredTheme(profileFolder: string): void {
  try {
    const text = readFileSync(path.join(profileFolder, 'preferences.json'), 'utf8');
    const { theme } = JSON.parse(text) as { theme?: unknown };
    if (theme === 'dark' || theme === 'light') nativeTheme.themeSource = theme;
  } catch {
    // A new profile has none.
  }
}

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Lanyard',
    width: 1366,
    height: 820,
    minWidth: 900,
    minHeight: 600,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#101114' : '#f7f8fa',
    webPreferences: {
      preload: bundlePath('preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: false,
      devTools: !app.isPackaged,
    },
  });
  window.webContents.on('render-process-gone', (_, { reason }) => {
    if (reason !== 'clean-exit' && reason !== 'launch-failed')
      setTimeout(() => window.isDestroyed() || window.reload(), 500);
  });
  void window.loadURL(`${appOrigin}/`);
  return window;
}

/** The console's own, among the windows of applications. */
export function consoleWindow(): BrowserWindow | undefined {
  const windows = BrowserWindow.getAllWindows();
  return windows.find(({ webContents }) => webContents.session === session.defaultSession);
}

export function bringToFront(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
  window.focus();
}

/** Without the focus, what someone is typing still goes where they meant it to. */
export function raiseConsole(takesFocus: boolean): void {
  const window = consoleWindow();
  if (!window || window.isFocused()) return;
  if (takesFocus) bringToFront(window);
  else window.showInactive();
  window.moveTop();
}

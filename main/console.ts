// All of main but the window itself.
import { app, type BrowserWindow, type IpcMainInvokeEvent } from 'electron';
import { answerWindow } from './bridge.ts';
import { startUpdates } from './updates/index.ts';
import { stayUpWhileShared } from './window/tray.ts';
import { consoleWindow, setApplicationMenu } from './window/window.ts';
import { Workspace } from './workspace.ts';

export interface RunningConsole {
  answer(call: [IpcMainInvokeEvent, ...unknown[]]): Promise<unknown>;
  needsCamera(): boolean;
}

export function runConsole(
  window: BrowserWindow,
  { home, isDemo, loaded }: { home: string; isDemo: boolean; loaded: Promise<unknown> },
): RunningConsole {
  const workspace = new Workspace(home, isDemo, loaded, (event, payload) =>
    consoleWindow()?.webContents.send(`lanyard:${event}`, payload),
  );
  stayUpWhileShared(window, workspace);
  void loaded.then(() => {
    setApplicationMenu();
    startUpdates(workspace);
  });
  app.once('will-quit', (event) => {
    event.preventDefault();
    void workspace.openProfile.close().finally(() => app.exit());
  });
  return {
    answer: (call) => answerWindow(workspace, window, call),
    needsCamera: () => workspace.openProfile.capture.needsCamera,
  };
}

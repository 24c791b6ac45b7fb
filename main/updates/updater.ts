// Loaded only when there is a feed to ask, since electron-updater is large.
import { app } from 'electron';
import { DebUpdater, MacUpdater, NsisUpdater, type AppUpdater } from 'electron-updater';
import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';

export function createUpdater(): AppUpdater {
  const byPlatform = { win32: NsisUpdater, darwin: MacUpdater };
  const Updater = byPlatform[process.platform as keyof typeof byPlatform] ?? DebUpdater;
  const updater: AppUpdater = new Updater();
  updater.logger = null;
  updater.autoDownload = false;
  // Installing asks for an administrator, which must never surprise whoever closes the console.
  updater.autoInstallOnAppQuit = false;
  updater.disableWebInstaller = true;
  // That needs the files of the release before, and ranges that a plain web server may not give.
  updater.disableDifferentialDownload = true;

  // A build with a feed has this file, and names its publisher there. The updater needs one anyway.
  if (!existsSync(path.join(process.resourcesPath, 'app-update.yml'))) {
    const file = path.join(app.getPath('userData'), 'app-update.yml');
    writeFileSync(file, 'updaterCacheDirName: lanyard-updater\n');
    updater.updateConfigPath = file;
  }
  return updater;
}

import { app } from 'electron';
import { existsSync, readFileSync } from 'node:fs';
import { arch, release, type } from 'node:os';
import path from 'node:path';
import type { About, Installer } from '#contract/hosting/desktop';
import { readManagement } from '../machine-policy.ts';

/** How this copy came to be here, which decides what may replace it. */
export function findInstaller(): Installer {
  if (!app.isPackaged) return 'npm';
  if (process.platform === 'darwin') return 'mac';
  if (process.platform !== 'win32')
    return existsSync(path.join(process.resourcesPath, 'package-type')) ? 'deb' : 'folder';
  // Both Windows installers hold the same files, and only NSIS adds an uninstaller.
  const uninstaller = path.join(path.dirname(process.execPath), `Uninstall ${app.getName()}.exe`);
  return existsSync(uninstaller) ? 'nsis' : 'msi';
}

/** The feed that packaging was given, from inside the sealed archive. */
export function builtInFeed(): string | undefined {
  const manifest = readFileSync(path.join(app.getAppPath(), 'package.json'), 'utf8');
  return (JSON.parse(manifest) as { updateFeed?: string }).updateFeed;
}

export function describeConsole(): About {
  const { electron, chrome, node } = process.versions;
  return {
    version: app.getVersion(),
    installer: findInstaller(),
    system: `${type()} ${release()}, ${arch()}`,
    runtime: `Electron ${electron}, Chromium ${chrome}, Node ${node}`,
    noticesFolder: app.isPackaged ? process.resourcesPath : app.getAppPath(),
    management: readManagement(),
  };
}

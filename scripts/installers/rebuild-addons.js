// electron-builder calls this before it packs each processor's app.
import { rebuild } from '@electron/rebuild';
import { Arch } from 'electron-builder';
import { compiledAddons } from '../setup/packages.js';
import { root, say } from '../setup/shell.js';

/**
 * pcsclite loads only in the runtime that it was compiled for. The other two load in any, but a
 * universal app needs them for the other processor as well.
 * @param {import('electron-builder').AfterPackContext} context
 */
export default async function rebuildAddons({ arch, packager }) {
  if (process.env.LANYARD_KEEP_ADDONS === 'yes') return;
  const electronVersion = packager.info.framework.version;
  say(`Compiling ${compiledAddons.join(', ')} for Electron ${electronVersion} on ${Arch[arch]}…`);
  await rebuild({
    buildPath: root,
    electronVersion,
    arch: Arch[arch],
    onlyModules: compiledAddons,
    force: true,
    disablePreGypCopy: true,
  });
}

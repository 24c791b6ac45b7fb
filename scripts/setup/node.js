import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { installInCache, manifest, SetupError } from './shell.js';

const executable = process.platform === 'win32' ? 'bin/node.exe' : 'bin/node';

/** @returns {string | undefined} */
function fromPeerDependency() {
  try {
    const folder = path.dirname(createRequire(import.meta.url).resolve('node/package.json'));
    return existsSync(path.join(folder, executable)) ? path.join(folder, executable) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The `node` package has no binary if npm ran no scripts. This is the one that it would have fetched.
 * @returns {string | undefined}
 */
function fromCache() {
  const { platform, arch } = process;
  const family = platform === 'darwin' && arch === 'arm64' ? 'node-bin' : 'node';
  const name = `${family}-${platform === 'win32' ? 'win' : platform}-${arch}`;
  const folder = installInCache(name, manifest.peerDependencies.node ?? '');
  return folder && path.join(folder, executable);
}

/** @returns {string} */
export function findNode24() {
  if (Number.parseInt(process.versions.node, 10) >= 24) return process.execPath;
  const found = fromPeerDependency() ?? fromCache();
  if (found) return found;
  throw new SetupError(
    `Lanyard needs Node 24, and could not fetch it. This is Node ${process.versions.node}: install a newer one, or check the network.`,
  );
}

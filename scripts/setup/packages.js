import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import {
  capture,
  installInCache,
  plainNpm,
  projectNode,
  root,
  run,
  say,
  SetupError,
} from './shell.js';
import { debianPackages, missingPackages } from './system.js';

const stampFile = path.join(root, 'node_modules/.lanyard-setup');

/** Optional packages that compile on install, and that npm drops in silence when they cannot. */
export const compiledAddons = ['keytar', 'smartcard', 'pcsclite'];

/** Changes when the packages change, or when a compiler or header has arrived since. */
function currentStamp() {
  return createHash('sha256')
    .update(readFileSync(path.join(root, 'package-lock.json')))
    .update(missingPackages(debianPackages.compiler).join())
    .digest('hex');
}

/** @param {string} addon */
function loads(addon) {
  return capture(projectNode, ['-e', `require(${JSON.stringify(addon)})`]).succeeded;
}

/**
 * Points node-gyp at the headers of the project's Node, and not those of the Node that runs npm.
 * @returns {NodeJS.ProcessEnv}
 */
function projectNodeHeaders() {
  const version = capture(projectNode, ['-p', 'process.versions.node']).output.trim();
  if (process.platform !== 'linux') return { npm_config_target: version };

  const name = `node-linux-${process.arch}`;
  const folder = path.join(root, 'node_modules/node/node_modules', name);
  const hasHeaders = existsSync(path.join(folder, 'include'));
  return { npm_config_nodedir: hasHeaders ? folder : installInCache(name, version) };
}

export function ensurePackages() {
  const stamp = currentStamp();
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;

  say('Installing packages, with Node 24 among them…');
  if (!run('npm', ['ci', '--include=dev', '--include=optional', ...plainNpm])) {
    throw new SetupError('npm could not install the packages. Its reason is above.');
  }

  for (const addon of compiledAddons.filter((name) => !loads(name))) {
    if (existsSync(path.join(root, 'node_modules', addon))) {
      say(`Building ${addon} for Node 24…`);
      run('npm', ['rebuild', addon, '--loglevel=error'], projectNodeHeaders());
    }
    if (!loads(addon)) say(`${addon} could not be built. "lanyard doctor" says what that affects.`);
  }
  writeFileSync(stampFile, stamp);
}

/** For `prepare`, which npm runs after it has installed the packages, and also to pack a bare clone. */
export function ensureBuildTools() {
  if (!existsSync(path.join(root, 'node_modules/vite'))) ensurePackages();
}

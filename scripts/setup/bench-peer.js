import { existsSync } from 'node:fs';
import path from 'node:path';
import { cacheFolder, run, say, SetupError } from './shell.js';

const version = '1.7.30';

/** Outside the project, since only the search benchmark uses it. */
export const benchPeerFolder = path.join(cacheFolder, `better-auth-${version}`);

export function ensureBenchPeer() {
  if (existsSync(path.join(benchPeerFolder, 'node_modules/better-auth'))) return;
  say(`Installing better-auth ${version}, for the search benchmark…`);
  const options = ['--prefix', benchPeerFolder, '--ignore-scripts', '--loglevel=error'];
  if (!run('npm', ['install', ...options, `better-auth@${version}`]))
    throw new SetupError('npm could not install better-auth. Its reason is above.');
}

import { existsSync } from 'node:fs';
import path from 'node:path';
import { cacheFolder, capture, say } from './shell.js';

const prefix = path.join(cacheFolder, 'actionlint');

/** Where the tests look for it, after the path. */
export const actionlintFolder = path.join(prefix, 'bin');

/** Debian has no package of it. */
export function ensureActionlint() {
  if (existsSync(path.join(actionlintFolder, 'actionlint'))) return;
  if (capture('actionlint', ['-version']).succeeded) return;
  say('Installing actionlint from conda-forge…');
  const args = ['create', '-y', '-p', prefix, '-c', 'conda-forge', 'actionlint'];
  if (!capture('micromamba', args).succeeded)
    say('That needs micromamba. Install it, or put actionlint on the path.');
}

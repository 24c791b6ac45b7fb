import { readdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { findNode24 } from './node.js';
import { root, run, say, SetupError } from './shell.js';

const stampFile = path.join(root, 'dist/.built');
const sourceFolders = [
  'assets',
  'cli',
  'contract',
  'docs',
  'main',
  'native',
  'preload',
  'renderer',
  'scripts',
  'service',
];

/** @param {string} file */
function changedAt(file) {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

export function ensureBundles() {
  const builtAt = changedAt(stampFile);
  const sources = sourceFolders.flatMap((folder) =>
    readdirSync(path.join(root, folder), { recursive: true, encoding: 'utf8' }).map((name) =>
      path.join(folder, name),
    ),
  );
  const inputs = [...sources, 'CHANGELOG.md', 'SECURITY.md', 'package.json', 'package-lock.json'];
  if (inputs.every((name) => changedAt(path.join(root, name)) < builtAt)) return;

  say('Building…');
  if (!run(findNode24(), ['scripts/build.ts']))
    throw new SetupError('The build failed. Its reason is above.');
  writeFileSync(stampFile, '');
}

#!/usr/bin/env node
// Plain JavaScript that starts on any Node, so that an old one can hand over to Node 24.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const bundle = new URL('../dist/cli/index.js', import.meta.url);
const executable = process.platform === 'win32' ? 'node.exe' : 'node';
const newerNode = fileURLToPath(new URL(`../node_modules/node/bin/${executable}`, import.meta.url));
const isNewEnough = Number.parseInt(process.versions.node, 10) >= 24;

if (!existsSync(bundle) || (!isNewEnough && !existsSync(newerNode))) {
  process.stderr.write('Lanyard is not set up yet: run "npm run setup" in its folder.\n');
  process.exitCode = 1;
} else if (isNewEnough) {
  await import(bundle.href);
} else {
  process.exitCode = spawnSync(newerNode, process.argv.slice(1), { stdio: 'inherit' }).status ?? 1;
}

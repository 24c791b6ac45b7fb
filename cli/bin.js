#!/usr/bin/env node
// Plain JavaScript that starts on any Node, so that an old one can hand over to Node 24.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { isatty } from 'node:tty';

const bundle = new URL('../dist/cli/index.js', import.meta.url);
const nodeFinder = new URL('../scripts/setup/node.js', import.meta.url);

/** @param {string} node */
async function runOn(node) {
  const child = spawn(node, process.argv.slice(1), { stdio: 'inherit' });
  for (const signal of /** @type {const} */ (['SIGTERM', 'SIGHUP']))
    process.on(signal, () => child.kill(signal));
  // A terminal sends Ctrl+C to both, and a second one would cut a clean shutdown short.
  process.on('SIGINT', () => [0, 1, 2].some(isatty) || child.kill('SIGINT'));
  await once(child, 'exit');
  process.exitCode = child.exitCode ?? 128 + constants.signals[child.signalCode ?? 'SIGKILL'];
}

/** @param {unknown} error */
function fail(error) {
  process.stderr.write(`${error instanceof Error ? error.message : String(error)}\n`);
  process.exitCode = 1;
}

if (!existsSync(bundle)) {
  fail('Lanyard is not built yet: run "npm run setup" in its folder.');
} else if (Number.parseInt(process.versions.node, 10) >= 24) {
  await import(bundle.href);
} else {
  await import(nodeFinder.href).then(({ findNode24 }) => runOn(findNode24())).catch(fail);
}

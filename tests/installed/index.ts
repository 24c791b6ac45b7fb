// The slow checks of Lanyard as it is installed elsewhere. Arguments name checks, or are flags for Playwright.
import { spawnSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { root } from '#tests/rigs/programs.ts';

const playwright = ['node_modules/@playwright/test/cli.js', 'test', '--config=tests/installed'];
const given = process.argv.slice(2);
const flags = given.filter((word) => word.startsWith('-'));
const named = given.filter((word) => !flags.includes(word));
const checks = named.length > 0 ? named : globSync('*.check.ts', { cwd: import.meta.dirname });

for (const check of checks) {
  // npm needs the network, which the desk's private namespaces take away. Only pcscd needs those.
  const namespaces = check.startsWith('packaged') ? {} : { RIG_IS_PRIVATE: 'no' };
  const { status } = spawnSync(
    process.execPath,
    ['tests/rigs/desk.ts', process.execPath, ...playwright, check, ...flags],
    { cwd: root, stdio: 'inherit', env: { ...process.env, ...namespaces } },
  );
  if (status !== 0) process.exitCode = 1;
}

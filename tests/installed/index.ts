// The slow checks of Lanyard as it is installed elsewhere. Arguments go to Playwright.
import { spawnSync } from 'node:child_process';
import { root } from '#tests/rigs/programs.ts';

const playwright = ['node_modules/@playwright/test/cli.js', 'test', '--config=tests/installed'];
const { status } = spawnSync(
  process.execPath,
  ['tests/rigs/desk.ts', process.execPath, ...playwright, ...process.argv.slice(2)],
  // npm needs the network, which the desk's private namespaces would take away.
  { cwd: root, stdio: 'inherit', env: { ...process.env, RIG_IS_PRIVATE: 'no' } },
);
process.exitCode = status ?? 1;

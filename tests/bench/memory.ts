import { _electron } from '@playwright/test';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { chosenElectron } from '../../scripts/setup/electron.js';
import { cleanEnvironment, lanyardIn, owner } from '../rigs/command.ts';
import { launchConsole, sandboxFlags, signIn } from '../rigs/electron.ts';

const idleMs = 45_000;

async function idleMegabytes(app) {
  await pause(idleMs);
  const processes = await app.evaluate(({ app }) => app.getAppMetrics());
  await app.close();
  if (process.env.RIG_VERBOSE)
    for (const { name, type, memory } of processes)
      console.log(name ?? type, memory.workingSetSize >> 10);
  return processes.reduce((sum, { memory }) => sum + memory.workingSetSize, 0) / 1024;
}

/** Signed in on the dashboard, with the embedded service and the reader host running. */
export async function measureMemory(scratch) {
  const home = path.join(scratch, 'memory');
  const lanyard = lanyardIn(home);
  await lanyard.init();
  await lanyard.json(['sample', '--users', '10000']);
  const empty = await _electron.launch({
    executablePath: chosenElectron(),
    args: [path.join(import.meta.dirname, 'empty-window.js'), ...sandboxFlags],
    env: cleanEnvironment({ LANYARD_HOME: path.join(scratch, 'memory-empty') }),
  });
  const theirs = await idleMegabytes(empty);

  const { app, page } = await launchConsole(home);
  await signIn(page, owner);
  await page.getByRole('heading', { name: 'Dashboard' }).waitFor();
  return {
    name: 'The idle console',
    ours: await idleMegabytes(app),
    against: 'an empty Electron window',
    theirs,
    unit: 'MB',
    limit: 1.75,
  };
}

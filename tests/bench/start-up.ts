import { chromium } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { chosenElectron } from '../../scripts/setup/electron.js';
import { cleanEnvironment, lanyardIn } from '../rigs/command.ts';
import { sandboxFlags } from '../rigs/electron.ts';
import { freePort, root } from '../rigs/programs.ts';
import { median } from './timing.ts';

const rounds = 9;

/** From spawning the process to the paint of its content. The debugger attaches only afterwards. */
async function timeToPaint(app, home, expectedText) {
  const port = await freePort();
  const startedAt = Date.now();
  const child = spawn(chosenElectron(), [app, ...sandboxFlags, `--remote-debugging-port=${port}`], {
    env: cleanEnvironment({ LANYARD_HOME: home }),
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  try {
    await pause(2200);
    const [page] = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`))
      .contexts()[0]
      .pages();
    await page.getByText(expectedText, { exact: true }).waitFor();
    const paintedAt = await page.evaluate(
      () =>
        new Promise((resolve) => {
          const report = (list) =>
            resolve(performance.timeOrigin + list.getEntries().at(-1).startTime);
          new PerformanceObserver(report).observe({
            type: 'largest-contentful-paint',
            buffered: true,
          });
        }),
    );
    return paintedAt - startedAt;
  } finally {
    child.kill();
    await exited;
  }
}

export async function measureStartUp(scratch) {
  const home = path.join(scratch, 'start-up');
  await lanyardIn(home).init();
  const [empty, lanyard] = [[], []];
  // The first round fills both apps' caches, and is left out.
  for (let round = 0; round <= rounds; round += 1) {
    empty.push(
      await timeToPaint(
        path.join(import.meta.dirname, 'empty-window.js'),
        path.join(scratch, 'empty'),
        'Empty',
      ),
    );

    lanyard.push(await timeToPaint(root, home, 'Sign in'));
  }
  return {
    name: 'Start to a usable sign-in form',
    ours: median(lanyard.slice(1)),
    against: 'an empty Electron window',
    theirs: median(empty.slice(1)),
    limit: 2,
  };
}

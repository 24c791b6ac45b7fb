import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { lanyardIn } from '#tests/rigs/command.ts';
import { root } from '#tests/rigs/programs.ts';
import { emptyWindow, launchPlainly } from './plain-launch.ts';
import { median } from './timing.ts';

const rounds = 9;

/** From spawning the process to the paint of its content. */
async function timeToPaint(app, home, expectedText) {
  const { startedAt, attach, stop } = await launchPlainly(app, home);
  try {
    await pause(2200);
    const { page } = await attach();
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
    await stop();
  }
}

export async function measureStartUp(scratch) {
  const home = path.join(scratch, 'start-up');
  await lanyardIn(home).init();
  const [empty, lanyard] = [[], []];
  // The first round fills both apps' caches, and is left out.
  for (let round = 0; round <= rounds; round += 1) {
    empty.push(await timeToPaint(emptyWindow, path.join(scratch, 'empty'), 'Empty'));

    lanyard.push(await timeToPaint(root, home, 'Sign in'));
  }
  return {
    name: 'Start to a usable sign-in form',
    ours: median(lanyard.slice(1)),
    against: 'an empty Electron window',
    theirs: median(empty.slice(1)),
    limit: 1.5,
  };
}

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { lanyardIn, owner } from '#tests/rigs/command.ts';
import { signIn } from '#tests/rigs/electron.ts';
import { root } from '#tests/rigs/programs.ts';
import { emptyWindow, launchPlainly } from './plain-launch.ts';

/** The first daily backup runs after a minute. */
const idleMs = 90_000;

/** A page that several processes share counts once, a part in each. */
const proportionalKilobytes = (id) =>
  Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, 'utf8'))[1]);

/** The proportional set sizes of the processes that Chromium lists, a while after `use`. */
async function idleMegabytes(app, home, use) {
  const running = await launchPlainly(app, home);
  try {
    await pause(4000);
    const { browser, page } = await running.attach();
    await use(page);
    const session = await browser.newBrowserCDPSession();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    await browser.close();
    await pause(idleMs);
    return processInfo.reduce((sum, { id }) => sum + proportionalKilobytes(id) / 1024, 0);
  } finally {
    await running.stop();
  }
}

/** Signed in on the dashboard, with the embedded service and the reader host running. */
export async function measureMemory(scratch) {
  const home = path.join(scratch, 'memory');
  const lanyard = lanyardIn(home);
  await lanyard.init();
  await lanyard.json(['sample', '--users', '10000']);
  return {
    name: 'The idle console',
    ours: await idleMegabytes(root, home, async (page) => {
      await signIn(page, owner);
      await page.getByRole('heading', { name: 'Dashboard' }).waitFor();
      await pause(2000);
    }),
    against: 'an empty Electron window',
    theirs: await idleMegabytes(emptyWindow, path.join(scratch, 'memory-empty'), (page) =>
      page.getByText('Empty').waitFor(),
    ),
    unit: 'MB',
    limit: 1.75,
  };
}

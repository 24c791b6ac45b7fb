import { fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { badgeFromHex, badges } from '#contract/methods/badges';
import { users } from '#contract/people/users';
import { chosenElectron } from '#scripts/setup/electron.js';
import { clientFor, lanyardIn, owner } from '#tests/rigs/command.ts';
import { launchConsole, signIn } from '#tests/rigs/electron.ts';
import { Pcscd, placeCard } from '#tests/rigs/pcsc.ts';
import { until } from '#tests/rigs/programs.ts';

const [turns, tapsEachTurn, pcscdPollMs] = [2, 8, 400];
const uids = ['1EA68671', '5C3E91D7'];

/**
 * A tap waits for pcscd's next poll, which is most of its time. So both sides tap at the same
 * points in the polling cycle, spread evenly over it.
 */
async function timeTaps(whenRead) {
  const times = [];
  for (let tap = 0; tap <= tapsEachTurn; tap += 1) {
    const reading = whenRead(tap % uids.length);
    await pause((pcscdPollMs * (tap - 0.5)) / tapsEachTurn + 100);
    const placedAt = Date.now();
    const card = await placeCard(uids[tap % uids.length]);
    times.push((await reading) - placedAt);

    await pause(300);
    const polls = card.controls.length;
    await until(() => card.controls.length > polls, 'a poll');
    await card.lift(3 * pcscdPollMs - 100);
  }
  // The first tap only finds the cycle.
  return times.slice(1);
}

async function timeBareBinding() {
  const child = fork(path.join(import.meta.dirname, 'bare-binding.js'), {
    execPath: chosenElectron(),
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
  });
  const nextMessage = async () =>
    (await once(child, 'message', { signal: AbortSignal.timeout(10_000) }))[0];
  await nextMessage();
  await pause(500);
  const times = await timeTaps(nextMessage);
  child.kill('SIGKILL');
  return times;
}

/** Resolves in the page, once a frame with this heading has been drawn. */
function whenDrawn(name) {
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${name} never appeared.`)), 10_000);
    const observer = new MutationObserver(() => {
      if (document.querySelector('h1')?.textContent !== name) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    });
    observer.observe(document.body, { childList: true, subtree: true, characterData: true });
  });
}

async function timeConsole(home, names, isFirstTurn) {
  const { app, page } = await launchConsole(home);
  if (isFirstTurn || process.env.RIG_HAS_KEYCHAIN !== 'yes') await signIn(page, owner);
  await page.getByRole('banner').getByText('Reader ready').waitFor();
  await pause(1000);
  const times = await timeTaps((index) => page.evaluate(whenDrawn, names[index]));
  await app.close();
  return times;
}

async function fillProfile(home) {
  const lanyard = lanyardIn(home);
  await lanyard.init();
  await lanyard.json(['sample', '--users', '10000']);
  const server = await lanyard.serve();
  const call = clientFor(server.url, await lanyard.apiKey());
  const holders = (
    await call(users.list, { sort: 'createdAt', descending: true, pageSize: uids.length })
  ).rows;
  for (const [index, { uniqueUserId }] of holders.entries()) {
    await call(badges.enrol, { uniqueUserId, ...badgeFromHex(uids[index]), sourceType: 'Reader' });
  }
  await server.stop();
  return holders.map(({ fullName }) => fullName);
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

export async function measureTap(scratch) {
  const home = path.join(scratch, 'tap');
  const names = await fillProfile(home);
  const pcscd = new Pcscd();
  await pcscd.start();
  const [bare, lanyard] = [[], []];
  try {
    for (let turn = 0; turn < turns; turn += 1) {
      bare.push(...(await timeBareBinding()));
      lanyard.push(...(await timeConsole(home, names, turn === 0)));
    }
  } finally {
    await pcscd.stop();
  }

  return {
    name: "Tap to the holder's name on screen",
    ours: mean(lanyard),
    against: "the bare binding's tap to UID",
    theirs: mean(bare),
    limit: 1.3,
  };
}

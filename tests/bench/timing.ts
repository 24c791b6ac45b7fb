import path from 'node:path';
import { clientFor, lanyardIn } from '#tests/rigs/command.ts';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function timed(work) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** The median time of each of these, called in turn. The first rounds only warm them up. */
export async function timeInTurn(calls, { warmUps = 10, rounds = 21 } = {}) {
  const times = calls.map(() => []);
  for (let round = 0; round < warmUps + rounds; round += 1)
    for (const [index, call] of calls.entries()) times[index].push(await timed(call));
  return times.map((each) => median(each.slice(warmUps)));
}

/** `lanyard serve` on a new profile that `lanyard sample` has filled. */
export async function serveSample(scratch, { users, audit = 0 }) {
  const home = path.join(scratch, `sample-${users}-${audit}`);
  const lanyard = lanyardIn(home);
  await lanyard.init();
  await lanyard.json(['sample', '--users', String(users), '--audit', String(audit)]);
  const key = await lanyard.apiKey();
  const { url, stop } = await lanyard.serve();
  return { call: clientFor(url, key), stop };
}

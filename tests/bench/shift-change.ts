// 3,000 people sign in to an application in five minutes, while 1,000 others are offboarded.
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { phones } from '#contract/methods/phones';
import { users } from '#contract/people/users';
import { newHospital } from './hospital.ts';
import { send } from './light-http.ts';
import { oidcApplication } from './oidc-browser.ts';
import { median, timed } from './timing.ts';

const [arriving, leaving, spanMs] = [3000, 1000, 300_000];
const wardAddress = '10.1.0.1';

export async function measureShiftChange(scratch) {
  const home = path.join(scratch, 'shift-change');
  const hospital = await newHospital(home, { engine: 'postgres', users: 10_000 });
  try {
    const serving = { roundTripMs: 2, args: ['--public-url', 'http://localhost:8080'] };
    const instances = [await hospital.serve(serving), await hospital.serve(serving)];
    const [{ call }] = instances;
    let requests = 0;
    const application = await oidcApplication(() => instances[(requests += 1) % 2].url);
    const people = [...hospital.withApp];
    const signIn = () => timed(() => application.signIn(people.pop(), wardAddress));

    const idle = [];
    for (let number = 0; number < 100; number += 1) idle.push(await signIn());

    const errors = [];
    const note = (error) => void errors.push(error.failure?.error ?? error.message);
    const leavers = people.splice(0, leaving).map(({ id }) => id);
    const offboarding = pause(spanMs / 10)
      .then(() => call(users.offboard, { uniqueUserIdList: leavers }))
      .catch(note);
    const [startedAt, signIns, probes] = [performance.now(), [], []];
    for (let number = 0; number < arriving; number += 1) {
      await pause(Math.max(0, startedAt + (number * spanMs) / arriving - performance.now()));
      signIns.push(signIn().catch(note));
      if (number % 10 === 0) probes.push(send(`${instances[0].url}/readyz`));
    }
    const times = (await Promise.all(signIns)).filter(Boolean).toSorted((a, b) => a - b);
    await offboarding;
    for (const { text } of await Promise.all(probes)) if (!text.includes('"ok"')) errors.push(text);
    const { rows } = await call(phones.list, { uniqueUserId: leavers.at(-1) });
    if (rows.length > 0) errors.push('The last leaver still has a phone.');
    if (!(await hospital.lanyard.json(['audit', 'verify'])).intact) errors.push('The chain broke.');
    for (const error of new Set(errors)) console.log(`Shift change: ${error}`);

    return [
      { name: 'A shift change of 3,000', ours: errors.length, unit: 'errors', limit: 0 },
      {
        name: 'Its 95th percentile',
        ours: times[Math.floor(times.length * 0.95)],
        against: 'an idle sign-in',
        theirs: median(idle.slice(50)),
        limit: 3,
      },
      { name: 'Its slowest sign-in', ours: times.at(-1) },
    ];
  } finally {
    await hospital.remove();
  }
}

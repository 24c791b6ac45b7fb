// A clock that is wrong for a while, and then put right.
import { expect, test } from 'vitest';
import { evidence } from '#contract/epcs';
import { backups } from '#contract/hosting/backups';
import { users } from '#contract/people/users';
import { server } from '#contract/platform/server';
import { factors } from '#contract/sign-in/factors';
import { dashboard } from '#contract/support/dashboard';
import { compose } from '#service/compose';
import { ClockWatch, runScheduledTasks } from '#service/platform/core';
import { newHospital } from '#tests/epcs/rig.ts';
import { serviceFor } from '#tests/hosting/backups/rig.ts';
import { atStation } from '#tests/methods/biometrics/rig.ts';
import { jobsEnded } from '#tests/rigs/scheduled-tasks.ts';
import {
  day,
  expectRefusal,
  minute,
  newCompany,
  outcomes,
  selected,
  verification,
} from '#tests/rigs/service.ts';

const hour = 60 * minute;

async function installation() {
  const rig = await serviceFor();
  const company = await newCompany(rig, { runsInstallation: true });
  async function scheduledTasks() {
    await runScheduledTasks(compose(rig.runtime));
    await jobsEnded(rig.runtime);
  }
  const leaver = await company.addPerson({ email: 'leaver@harbour.example' });
  const isErased = async () => (await company.log({ event: 'userErased' })).length > 0;
  const isDoubted = async () =>
    (await company.call(dashboard.attention)).rows.some(({ kind }) => kind === 'clockJumped');
  async function restartAfter(time) {
    await rig.close();
    const { database, dataKey, clock } = rig;
    clock.now += time;
    const port = Number(new URL(rig.url).port);
    Object.assign(rig, await serviceFor({ database, dataKey, clock, port }));
  }
  return { rig, company, scheduledTasks, leaver, isErased, isDoubted, restartAfter };
}

test.for([31, 1200])(
  'nothing is lost to a clock that is %i days ahead for a few minutes',
  async (days) => {
    const { rig, company, scheduledTasks, leaver, isErased, isDoubted } = await installation();
    const site = await newHospital(rig, company);
    const doctor = await site.addActive();
    await doctor.edit({ licence: { ...doctor.licence, expiry: site.inDays(10) } });
    const nurse = await company.addPerson();
    const desk = await atStation(rig, company);
    await desk.enrol(nurse, 'face', 1);
    await company.call(users.delete, selected(leaver));

    rig.clock.jump(days * day);
    await scheduledTasks();
    expect(await isDoubted()).toBe(true);
    const fromTheFuture = await company.session();
    const there = await atStation(rig, company);
    for (let misses = 0; misses < 5; misses += 1) await outcomes([there.check(nurse, 'face', 2)]);
    for (let guesses = 0; guesses < 10; guesses += 1)
      await outcomes([company.signIn(nurse.userName, 'wrong')]);
    rig.clock.now += 5 * minute;
    rig.clock.jump(-days * day);

    expect(await isDoubted()).toBe(false);
    expect(await isErased()).toBe(false);
    expect((await company.call(users.restore, selected(leaver))).changed).toBe(1);
    expect((await site.check(doctor)).state).toBe('verified');
    expect((await company.call(users.get, { uniqueUserId: nurse.uniqueUserId })).lock).toBeNull();
    expect(await outcomes([(await atStation(rig, company)).check(nurse, 'face', 1)])).toEqual([
      'ok',
    ]);
    await expectRefusal(fromTheFuture(users.list), 'unauthorized');

    rig.clock.now += day;
    await scheduledTasks();
    const analysed = (await company.call(evidence.analyses)).rows;
    expect(analysed.map((row) => row.day)).toEqual(['2031-03-05', '2031-03-04']);
    expect(analysed[1].counts.interference).toBe(0);
    expect((await company.call(backups.overview)).files[0].madeAt).toMatch(/^2031-03-05/);
  },
);

test('days that were analysed under a clock two days ahead are analysed again', async () => {
  const { rig, company, scheduledTasks } = await installation();
  const site = await newHospital(rig, company);
  const doctor = await site.addActive();
  rig.clock.jump(2 * day);
  await scheduledTasks();
  rig.clock.jump(-2 * day);
  rig.clock.now += day;
  await outcomes([site.check(doctor, [{ factor: 'password', answer: 'wrong' }])]);
  rig.clock.now += day;
  await scheduledTasks();
  const { rows } = await company.call(evidence.analyses);
  expect(rows[1]).toMatchObject({ day: '2031-03-05', counts: { refusedSigning: 1 } });
});

test('someone deleted under a clock that was behind keeps their thirty days', async () => {
  const { rig, company, scheduledTasks, leaver, isErased } = await installation();
  rig.clock.jump(-400 * day);
  await company.call(users.delete, selected(leaver));
  rig.clock.jump(400 * day);
  await scheduledTasks();
  expect(await isErased()).toBe(false);
  rig.clock.now += 31 * day;
  await scheduledTasks();
  expect(await isErased()).toBe(true);
});

test('a clock that goes back changes no record, until it is known to be right', async () => {
  const { rig, company, scheduledTasks, leaver } = await installation();
  await newHospital(rig, company);
  const records = async () => ({
    days: await rig.runtime.installation.selectFrom('dailyAnalyses').select('day').execute(),
    createdAt: (await company.call(users.get, { uniqueUserId: leaver.uniqueUserId })).createdAt,
  });
  for (let days = 0; days < 2; days += 1) {
    rig.clock.now += day;
    await scheduledTasks();
  }
  const before = await records();
  expect(before.days).toHaveLength(2);

  rig.clock.jump(-31 * day);
  await scheduledTasks();
  expect(await records()).toEqual(before);

  await company.call(server.confirmClock, { now: new Date(rig.clock.now).toISOString() });
  expect(await records()).toEqual({ days: [], createdAt: new Date(rig.clock.now).toISOString() });
});

test('a long gap counts once whoever runs the installation confirms it, restart or not', async () => {
  const { rig, company, scheduledTasks, leaver, isErased, isDoubted, restartAfter } =
    await installation();
  await company.call(users.delete, selected(leaver));
  const hosted = await (await newCompany(rig)).session();
  await expectRefusal(
    hosted(server.confirmClock, { now: new Date(rig.clock.now).toISOString() }),
    'forbidden',
  );
  await restartAfter(31 * day);
  rig.clock.now += 3 * hour;
  await scheduledTasks();
  expect([await isErased(), await isDoubted()]).toEqual([false, true]);

  const owner = await company.session();
  const shown = await owner(server.clock);
  expect(shown.expected).toMatch(/^2031-03-04T12/);
  await expectRefusal(owner(server.confirmClock, { now: shown.expected }), 'clockMovedAgain');
  await owner(server.confirmClock, { now: shown.now });
  await scheduledTasks();
  expect([await isErased(), await isDoubted()]).toEqual([true, false]);
  expect(await company.log({ event: 'clockConfirmed', outcome: 'success' })).toHaveLength(1);
});

test('a weekend with the desk off asks nobody, and counts once the clock has kept to it for half a day', async () => {
  const { rig, company, scheduledTasks, leaver, isErased, isDoubted, restartAfter } =
    await installation();
  await company.call(users.delete, selected(leaver));
  rig.clock.now += 29 * day;
  await scheduledTasks();
  await restartAfter(3 * day);
  rig.clock.now += 11 * hour;
  await scheduledTasks();
  expect([await isErased(), await isDoubted()]).toEqual([false, false]);
  rig.clock.now += hour;
  await scheduledTasks();
  expect(await isErased()).toBe(true);
});

test.for([3 * day, -8 * hour])(
  'a jump of %i ms while the service runs never counts by itself',
  async (jump) => {
    const { rig, company, scheduledTasks, leaver, isErased, isDoubted } = await installation();
    await company.call(users.delete, selected(leaver));
    rig.clock.now += 20 * day;
    const { uniqueUserId, createdAt } = await company.addPerson();
    rig.clock.jump(jump);
    await scheduledTasks();
    for (const time of [3 * hour, 9 * day]) {
      rig.clock.now += time;
      await scheduledTasks();
      expect([await isErased(), await isDoubted()]).toEqual([false, true]);
    }
    rig.clock.jump(-jump);
    expect(await company.call(users.get, { uniqueUserId })).toMatchObject({ createdAt });
    expect(await isDoubted()).toBe(false);
  },
);

test('a temporary password from a clock that was ahead lasts no longer than any other', async () => {
  const { rig, company, leaver } = await installation();
  rig.clock.jump(31 * day);
  const reset = { uniqueUserId: leaver.uniqueUserId, verification };
  const { temporaryPassword } = await company.call(factors.resetPassword, reset);
  rig.clock.jump(-31 * day);
  const signIn = () => outcomes([company.signIn(leaver.userName, temporaryPassword)]);
  expect(await signIn()).toEqual(['ok']);
  rig.clock.now += 25 * hour;
  expect(await signIn()).not.toEqual(['ok']);
});

test('time that passes while the database is slow is not taken for a jump', async () => {
  const { runtime, clock } = await serviceFor();
  const mends = { wentBack: async () => void (clock.now += day), wasAhead: async () => undefined };
  const [read, uptime] = [() => clock.now, () => clock.now - clock.error];
  const watch = new ClockWatch(runtime.installation, read, uptime, mends);
  await watch.look();
  clock.jump(-5 * minute);
  await watch.look();
  expect(await watch.look()).toMatchObject({ settledNow: clock.now, needsConfirming: false });
});

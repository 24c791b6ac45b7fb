// The counts that the database keeps are compared with a count of the rows themselves.
import { expect, test } from 'vitest';
import { badges } from '#contract/methods/badges';
import { groups } from '#contract/people/groups';
import { users } from '#contract/people/users';
import { dashboard } from '#contract/support/dashboard';
import { attendance, devices } from '#contract/sync/devices';
import { factors } from '#internal/service/compose/index.ts';
import { addSampleData } from '#service';
import { presentPeople } from '#service/people/users';
import { countOf, readTally, sumOf } from '#service/platform/core';
import { restorableInstallation } from '#tests/hosting/backups/rig.ts';
import { day, minute, password, pin, selected, useService } from '#tests/rigs/service.ts';

const rig = useService();

async function expectTrueCounts({ runtime }, { call, caller }) {
  const context = runtime.read(caller);
  const { db } = context;
  const everyone = presentPeople(context);
  const holding = {};
  for (const [name, { holders }] of Object.entries(factors))
    holding[name] = await countOf(everyone.where('id', 'in', holders(context)));
  const details = await call(dashboard.details);
  expect(details.totalUsers).toBe(await countOf(everyone));
  expect(Object.fromEntries(details.factors.map(({ name, count }) => [name, count]))).toEqual(
    Object.fromEntries(Object.entries(holding).filter(([, count]) => count > 0)),
  );

  const active = everyone.where('status', '=', 1);
  const notEnrolled = ['badge', 'totp', 'hardwareToken'].reduce(
    (query, name) => query.where('id', 'not in', factors[name].holders(context)),
    active,
  );
  const counts = { active: await countOf(active), notEnrolled: await countOf(notEnrolled) };
  expect(await call(users.counts)).toMatchObject(counts);
  expect((await call(users.list, { state: 'notEnrolled', pageSize: 200 })).rows).toHaveLength(
    counts.notEnrolled,
  );
  expect((await call(devices.counts)).all).toBe(await countOf(db.selectFrom('devices')));
  const memberships = db.selectFrom('groupMembers').where('userId', 'in', everyone.select('id'));
  const { rows } = await call(groups.list, { pageSize: 200 });
  expect(rows.reduce((sum, { members }) => sum + members, 0)).toBe(await countOf(memberships));
}

test('counts follow leavers, lost badges, loans, deleted groups and both kinds of restore', async () => {
  const { rig: own, company } = await restorableInstallation();
  const { call, caller } = company;
  await addSampleData(own.runtime, caller, { users: 60, audit: 0, everything: true });
  const people = (await call(users.list, { search: 'sample', sort: 'createdAt' })).rows;
  const borrower = await company.addPerson({ secrets: { password, pin } });
  await company.enrol(borrower, '04A1B2C3', {
    expiresAt: new Date(own.clock.now + minute).toISOString(),
  });
  await company.deactivate(...people.slice(0, 3));
  await expectTrueCounts(own, company);
  const file = await own.backUp(company);

  own.clock.now += 2 * minute;
  await call(users.delete, selected(...people.slice(2, 6)));
  await call(users.offboard, selected(...people.slice(6, 8)));
  const [{ badgeId }] = (await call(badges.list, { uniqueUserId: people[10].uniqueUserId })).rows;
  await call(badges.reportLost, { badgeId });
  await call(groups.delete, { groupIds: [(await call(groups.list)).rows[0].groupId] });
  await company.addPerson({ uid: '04D1E2F3' });
  await expectTrueCounts(own, company);

  for (const bringBack of [own.restore, own.recover]) {
    await bringBack(file);
    await expectTrueCounts(own, company);
  }
  await own.close();
});

test('attendance over any span adds up to its rows', async () => {
  const { call, caller } = await rig.newCompany();
  await addSampleData(rig.runtime, caller, { users: 60, audit: 0, everything: true });
  const all = (await call(attendance.report, { pageSize: 200 })).rows;
  const [later, earlier] = [all[20], all[150]].map(({ tappedInAt }) => Date.parse(tappedInAt));
  const spans = [
    [earlier, later],
    [earlier + 1, later - 1],
    [later, later],
    [0, later + 40 * day],
  ];
  for (const span of spans) {
    const [startDate, endDate] = span.map((time) => new Date(time).toISOString());
    const within = all.filter(({ tappedInAt }) => tappedInAt >= startDate && tappedInAt <= endDate);
    expect(await call(attendance.report, { startDate, endDate })).toMatchObject({
      total: within.length,
      totalMinutes: within.reduce((sum, { minutes }) => sum + minutes, 0),
    });
  }
});

test('on PostgreSQL, a writer does not wait for another that has changed the same count', async ({
  skip,
}) => {
  skip(rig.runtime.engine === 'sqlite', 'SQLite has one writer at a time.');
  const company = await rig.newCompany();
  const [first, second] = [await company.addPerson(), await company.addPerson()];
  const { installation } = rig.runtime;
  const deactivate = (db, { uniqueUserId }) =>
    db.updateTable('users').set({ status: 0 }).where('id', '=', uniqueUserId).execute();
  await installation.transaction().execute(async (open) => {
    await deactivate(open, first);
    await deactivate(installation, second);
  });
  const tally = await readTally(rig.runtime.read(company.caller), 'users');
  expect(['0', '1'].map((wanted) => sumOf(tally, ([, status]) => status === wanted))).toEqual([
    2, 1,
  ]);
});

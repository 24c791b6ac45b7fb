import { expect, test } from 'vitest';
import { groups } from '#contract/people/groups';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { dashboard } from '#contract/support/dashboard';
import { devices } from '#contract/sync/devices';
import { day, expectRefusal, password, pin, selected, useService } from '#tests/rigs/service.ts';

const rig = useService();

test('the totals and the charts count what is there, and a total that the role may not see is null', async () => {
  const company = await rig.newCompany();
  await company.addPerson({
    secrets: { password, pin },
    uid: '1EA68671',
    roleId: roleIds.helpDesk,
  });
  await company.call(users.delete, selected(await company.addPerson({ uid: '5C3E91D7' })));
  await company.addPerson();
  await company.call(groups.add, { groupName: 'ICU' });
  await company.newStation();
  await company.call(devices.add, { deviceName: 'ICU-01' });

  expect(await company.call(dashboard.details)).toEqual({
    totalUsers: 3,
    totalGroups: 1,
    totalAdmins: 2,
    mobileDevices: [],
    factors: [
      { name: 'password', count: 2 },
      { name: 'badge', count: 1 },
      { name: 'pin', count: 1 },
    ],
    endpoints: [{ name: 'other', count: 2 }],
  });
  expect(await (await company.as(roleIds.helpDesk))(dashboard.details)).toMatchObject({
    totalUsers: 3,
    totalAdmins: null,
  });
});

test('new arrivals are those of the past 24 hours, newest first, five to a page', async () => {
  const company = await rig.newCompany();
  rig.clock.now += day + 1;
  for (const userName of 'abcdef') await company.addPerson({ userName });
  const { rows, total } = await company.call(dashboard.newArrivals);
  expect([rows.map(({ userName }) => userName).join(''), total]).toEqual(['fedcb', 6]);
  expect(
    (await company.call(dashboard.newArrivals, { startDate: '2030-01-01T00:00:00Z' })).total,
  ).toBe(7);
});

test('Needs attention lists what the caller can act on, and drops it once that is done', async () => {
  const company = await rig.newCompany();
  const person = await company.addPerson({ uid: '1EA68671' });
  await company.call(users.setLock, { ...selected(person), status: 2, reason: 'Review' });
  await company.newStation({ isEmbedded: false });
  await company.keyFor(roleIds.readOnly);
  rig.clock.now += 91 * day;
  const kinds = async (call) =>
    (await call(dashboard.attention)).rows.map(({ kind, count }) => `${kind} ${count}`);
  expect(await kinds(company.call)).toEqual([
    'unprotectedAdministrators 1',
    'locked 1',
    'stationsPending 1',
    'notEnrolled 1',
    'staleKeys 1',
    'timeZone 1',
    'soleOwner 1',
  ]);

  await company.call(users.setLock, { ...selected(person), status: 0 });
  expect(await kinds(await company.as(roleIds.helpDesk))).toEqual(['notEnrolled 1']);
});

test("sign-ins fall on the days of the caller's time zone, on the day that its clocks change too", async () => {
  rig.clock.now = Date.parse('2033-03-12T00:00:00Z');
  const company = await rig.newCompany();
  // Chicago's 13 March has 23 hours: it begins at 06:00 UTC and ends at 05:00.
  for (const [time, secret] of [
    ['13T05:59', password],
    ['13T06:00', 'wrong'],
    ['14T04:59', password],
    ['14T05:00', password],
  ]) {
    rig.clock.now = Date.parse(`2033-03-${time}:00Z`);
    await company.signIn('owner', secret).catch(() => undefined);
  }
  expect(
    (await company.call(dashboard.signIns, { days: 3, timeZone: 'America/Chicago' })).rows,
  ).toEqual([
    { day: '2033-03-12', succeeded: 1, refused: 0 },
    { day: '2033-03-13', succeeded: 1, refused: 1 },
    { day: '2033-03-14', succeeded: 1, refused: 0 },
  ]);
  await expectRefusal(
    company.call(dashboard.signIns, { timeZone: 'Mars/Olympus' }),
    'invalidInput',
  );
});

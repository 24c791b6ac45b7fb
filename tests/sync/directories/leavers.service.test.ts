import { expect, test } from 'vitest';
import { users } from '#contract/people/users';
import { alerts } from '#contract/sign-in/alerts';
import { directories, syncStatus } from '#contract/sync/directories';
import { until } from '#tests/rigs/programs.ts';
import { minute, password, selected, useService } from '#tests/rigs/service.ts';
import { connect, nothingDone } from './rig.ts';
import { startGoogle } from './stand-ins.ts';

const rig = useService();

async function workspaceOf(count, { groups = [], choices } = {}) {
  const people = Array.from({ length: count }, (_, index) => ({
    id: `id${index}`,
    primaryEmail: `nurse${index}@harbour.example`,
    name: { givenName: 'Zoë', familyName: `id${index}` },
  }));
  const deleted = [];
  const google = await startGoogle(people, { groups, deleted });
  const site = await connect(await rig.newCompany(), google.connection, google.secret);
  await site.choose({ everyMinutes: 0, scopes: await site.find(''), ...choices });
  await site.sync();
  return {
    ...{ ...site, people, google },
    nurse: (index) => site.named(`nurse${index}@harbour.example`),
    remove: (id) =>
      deleted.push(
        ...people.splice(
          people.findIndex((one) => one.id === id),
          1,
        ),
      ),
    alerts: async () => (await site.call(alerts.list)).rows.map(({ kind }) => kind),
  };
}

const groupOf = (name, ...indexes) => ({
  ...{ id: name, name, email: `${name}@harbour.example`, derived: [] },
  members: indexes.map((index) => `id${index}`),
});
const left = (deactivated) => ({ isHeld: false, counts: { deactivated } });

test('nine leavers are never held, and ten wait with an alert until they are reviewed', async () => {
  const site = await workspaceOf(20);
  site.people.slice(0, 9).forEach((one) => (one.suspended = true));
  expect(await site.sync()).toMatchObject(left(9));
  site.people.slice(9, 19).forEach((one) => (one.suspended = true));
  await site.sync({ dryRun: true });
  expect(await site.alerts()).toEqual([]);
  const held = await site.sync();
  expect([held.isHeld, await site.alerts()]).toEqual([true, ['removalsHeld']]);
  expect(await site.sync({ releases: held.runId })).toMatchObject(left(10));
  expect(await site.alerts()).toEqual([]);
});

test("a deleted Google user is a leaver, and a group's address is nobody", async () => {
  const site = await workspaceOf(4, { groups: [groupOf('care', 1)] });
  site.remove('id0');
  expect(await site.sync()).toMatchObject({ status: syncStatus.synced, ...left(1) });
  expect((await site.syncPerson('care@harbour.example')).problem).toBe(
    'The directory has no such person.',
  );
});

test.for([true, false])(
  'a deleted group keeps its own members, and holds up no leaver (everyone: %s)',
  async (takesEveryone) => {
    const groups = [groupOf('care', 0, 1, 2), groupOf('desk', 3, 4, 5)];
    const site = await workspaceOf(6, { groups, choices: { takesEveryone } });
    groups.shift();
    ['id0', 'id3'].forEach(site.remove);
    groups[0].members = ['id5'];
    expect(await site.sync()).toMatchObject({
      ...left(takesEveryone ? 2 : 3),
      problem: expect.stringContaining('care is no longer in the directory'),
    });
    expect([(await site.nurse(1)).status, (await site.nurse(2)).status]).toEqual([1, 1]);
  },
);

test('a record that cannot be read, or that the list skips, holds up nobody else', async () => {
  const site = await workspaceOf(5);
  const [, , skipped, ...rest] = site.people;
  ['id0', 'id1'].forEach(site.remove);
  rest[0].suspended = true;
  site.google.faults.push(
    { at: /users\?/, body: { kind: 'admin#directory#users', users: [null, {}, ...rest] } },
    { at: /users\/id0/, status: 403 },
  );
  expect(await site.sync()).toMatchObject({ status: syncStatus.partiallySynced, ...left(2) });
  expect([(await site.nurse(0)).status, (await site.named(skipped.primaryEmail)).status]).toEqual([
    1, 1,
  ]);
  expect(await site.sync()).toMatchObject(left(1));
});

test('a leaver of any role is out, but for the last owner, who holds up no other', async () => {
  const site = await workspaceOf(4);
  const [owner, second] = [await site.nurse(0), await site.nurse(1)];
  await site.call(users.giveRole, { ...selected(owner, second), roleId: 1 });
  site.people[1].suspended = true;
  expect(await site.sync()).toMatchObject(left(1));

  // No console can remove the only owner who has a password here.
  await rig.runtime.installation
    .updateTable('users')
    .set({ status: 0 })
    .where('id', '=', site.ownerId)
    .execute();
  ['id0', 'id2'].forEach(site.remove);
  const counts = { ...nothingDone, deactivated: 1, problem: 1 };
  expect((await site.sync({ dryRun: true })).counts).toEqual(counts);
  expect([(await site.sync()).counts, await site.alerts()]).toEqual([counts, ['lastOwnerKept']]);
  await site.addPerson({ roleId: 1, secrets: { password } });
  expect(await site.sync()).toMatchObject(left(1));
  expect(await site.alerts()).toEqual([]);
});

test("someone loses a group's role even when their new name is refused", async () => {
  const groups = [groupOf('desk', 0)];
  const site = await workspaceOf(2, { groups });
  await site.choose({ scopes: [await site.scope('desk', { roleId: 5 })] });
  await site.sync();
  const worker = await site.nurse(0);
  groups[0].members = [];
  site.people[0].primaryEmail = 'owner';
  expect((await site.sync()).counts.problem).toBe(1);
  expect([worker.roleName, (await site.reread(worker)).roleName]).toEqual(['Help desk', 'User']);
});

test('a sync brings back only those whom it removed, and lists the others', async () => {
  const site = await workspaceOf(4);
  const [returning, deactivated, restored, deleted] = await Promise.all(
    [0, 1, 2, 3].map(site.nurse),
  );
  await site.call(users.setLock, { ...selected(returning), status: 2, reason: 'Under review' });
  site.people.forEach((one) => (one.suspended = true));
  await site.sync();
  await site.deactivate(deactivated);
  await site.call(users.delete, selected(restored, deleted));
  await site.call(users.restore, selected(restored));

  site.people.forEach((one) => (one.suspended = false));
  for (const dryRun of [true, false]) {
    const run = await site.sync({ dryRun });
    expect(run).toMatchObject({ keptOut: 3, counts: { ...nothingDone, reactivated: 1 } });
    expect(run.lines.at(-1).note).toContain('by hand');
  }
  expect(await site.reread(returning)).toMatchObject({
    status: 1,
    lock: { reason: 'Under review' },
  });
  expect((await site.log({ event: 'syncEnded' }))[0].detail.keptOut).toBe(3);
});

test.for([
  ['a sync', (site) => site.sync()],
  ['a change of the choices', (site) => site.choose({ adoptsAccounts: true })],
])('a scheduled run that has just begun gives way to %s', async ([, act]) => {
  const site = await workspaceOf(2, { choices: { everyMinutes: 15 } });
  const { call, directoryId, google } = site;
  google.faults.push({ at: /users\?/, status: 429, headers: { 'retry-after': '120' } });
  rig.clock.now += 16 * minute;
  await site.addPerson();
  await until(() => google.faults.length === 0, 'the scheduled run');
  await act(site);
  expect(await call(directories.get, { directoryId })).toMatchObject({
    running: null,
    lastSync: { status: syncStatus.synced },
    nextRunAt: expect.any(String),
  });
  await call(directories.remove, { directoryId });
});

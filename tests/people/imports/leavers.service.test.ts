import { expect, test } from 'vitest';
import { groups } from '#contract/people/groups';
import { users } from '#contract/people/users';
import { alerts } from '#contract/sign-in/alerts';
import { importFile } from '#tests/rigs/files.ts';
import { selected, useService } from '#tests/rigs/service.ts';

const rig = useService();

const mapping = ['userName', 'status', 'email', 'role', 'department'];
const bringIn = async ({ call }, rows, more) =>
  (
    await importFile(call, ['User name,Status,Email,Role,Department', ...rows].join('\n'), {
      mapping,
      ...more,
    })
  ).report;
const reread = ({ call }, { uniqueUserId }) => call(users.get, { uniqueUserId });
const alertsOf = async ({ call }) => (await call(alerts.list)).rows;

test("last week's file revives nobody who was removed by hand, and the preview and the log say so", async () => {
  const company = await rig.newCompany();
  const people = [];
  for (const userName of 'abcd')
    people.push(await company.addPerson({ userName, email: `${userName}@harbour.example` }));
  const [deactivated, offboarded, deleted, byFileFirst] = people;
  await bringIn(company, ['d,inactive,,,']);
  await company.deactivate(deactivated, byFileFirst);
  await company.call(users.offboard, selected(offboarded));
  await company.call(users.delete, selected(deleted));

  const rows = [
    'a,active,,,Oncology',
    'b,active,,,',
    'C,active,c@harbour.example,,',
    'd,active,,,',
  ];
  const preview = await bringIn(company, rows, { dryRun: true });
  expect(preview.examples.map(({ note }) => note)).toEqual(
    rows.map(() => expect.stringContaining('by hand')),
  );
  expect(preview.partial.map(({ userName }) => userName)).toEqual(['a', 'b', 'd']);
  expect((await bringIn(company, rows)).examples).toEqual(preview.examples);
  expect(await reread(company, deactivated)).toMatchObject({ status: 0, department: 'Oncology' });
  expect(await company.call(users.counts)).toMatchObject({ active: 1, inactive: 3 });
  expect(await company.log({ event: 'userActivated', outcome: 'failure' })).toHaveLength(3);
});

test('a file brings back those whom a file deactivated or added as inactive, and lifts no lock', async () => {
  const company = await rig.newCompany();
  const user = await company.addPerson({ userName: 'a' });
  await company.call(users.setLock, { ...selected(user), status: 2, reason: 'Under review' });
  await bringIn(company, ['a,inactive,,,', 'b,inactive,,,']);
  expect((await bringIn(company, ['a,active,,,', 'b,active,,,'])).counts.updated).toBe(2);
  expect(await reread(company, user)).toMatchObject({
    status: 1,
    lock: { reason: 'Under review' },
  });
});

test.for([
  'not an address,,',
  'owner@harbour.example,,',
  ',No such role,',
  ',,#N/A',
  ',,Radiolog\ufffda',
  `,,${'x'.repeat(101)}`,
])('a leaver is out beside the cells %s', async (cells) => {
  const company = await rig.newCompany();
  const user = await company.addPerson({ userName: 'a' });
  const preview = await bringIn(company, [`a,inactive,${cells}`], { dryRun: true });
  expect(preview.partial).toMatchObject([{ note: expect.stringContaining('left out') }]);
  expect([(await reread(company, user)).status, await alertsOf(company)]).toEqual([1, []]);
  expect(await bringIn(company, [`a,inactive,${cells}`])).toEqual(preview);
  expect(await alertsOf(company)).toMatchObject([
    { kind: 'partLeftOut', user: { status: 0, email: null } },
  ]);
});

test('the last owner stays with an alert, and holds up no other row', async () => {
  const company = await rig.newCompany();
  const user = await company.addPerson({ userName: 'a' });
  expect((await bringIn(company, ['owner,inactive,,,', 'a,inactive,,,'])).counts).toMatchObject({
    refused: 1,
    updated: 1,
  });
  expect((await reread(company, user)).status).toBe(0);
  expect(await alertsOf(company)).toMatchObject([{ kind: 'lastOwnerKept' }]);
});

test("last week's file gives back no role or group that was taken away, but does what a file took", async () => {
  const company = await rig.newCompany();
  const { call } = company;
  const [demoted, byFile] = [
    await company.addPerson({ userName: 'a' }),
    await company.addPerson({ userName: 'b' }),
  ];
  const bring = async (role) =>
    (
      await importFile(call, `User name,Role,Groups\na,${role},Pharmacy\nb,${role},Pharmacy`, {
        mapping: ['userName', 'role', 'groups'],
      })
    ).report;
  await bring('Administrator');
  const [{ groupId }] = (await call(groups.list)).rows;
  await call(users.giveRole, { ...selected(demoted), roleId: 7 });
  await call(groups.removeMembers, { groupId, ...selected(demoted) });
  await bring('User');

  const { partial } = await bring('Administrator');
  expect(partial).toMatchObject([
    { userName: 'a', note: expect.stringContaining('Administrator; Pharmacy') },
  ]);
  expect([(await reread(company, demoted)).roleId, (await reread(company, byFile)).roleId]).toEqual(
    [7, 2],
  );
  expect((await call(groups.list)).rows).toMatchObject([{ members: 1 }]);
});

test('someone who leaves while they are deleted is restored as inactive', async () => {
  const company = await rig.newCompany();
  const person = await company.addPerson({ userName: 'a', email: 'a@harbour.example' });
  await company.call(users.delete, selected(person));
  await bringIn(company, ['a,inactive,a@harbour.example,,']);
  await company.call(users.restore, selected(person));
  expect((await reread(company, person)).status).toBe(0);
});

test('a leaver whom a file cannot deactivate raises an alert', async () => {
  const company = await rig.newCompany();
  await company.addPerson({ userName: 'twice' });
  await company.addPerson({ userName: 'above', roleId: 2 });
  await bringIn({ call: await company.as(4) }, [
    'twice,active,,,',
    'twice,inactive,,,',
    'above,inactive,,,',
  ]);
  expect(
    (await alertsOf(company)).map(({ kind, user }) => [kind, user.userName, user.status]).sort(),
  ).toEqual([
    ['leaverKept', 'above', 1],
    ['leaverKept', 'twice', 1],
  ]);
});

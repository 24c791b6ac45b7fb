import { expect, test } from 'vitest';
import { groups } from '#contract/people/groups';
import { users } from '#contract/people/users';
import { dashboard } from '#contract/support/dashboard';
import { sharedHospital } from '#tests/epcs/rig.ts';
import { expectRefusal, failure, password, useService } from '#tests/rigs/service.ts';
import { idsOf, newClient, person, scimError } from './rig.ts';

const rig = useService();
const hospital = sharedHospital(rig);

const disable = { op: 'Replace', path: 'active', value: 'False' };
const enable = { op: 'Replace', path: 'active', value: 'True' };
const pathOf = ({ uniqueUserId }) => `Users/${uniqueUserId}`;
const statusOf = async ({ call }, { uniqueUserId }) =>
  (await call(users.get, { uniqueUserId })).status;

test.for([
  ['"False" at a path', ({ patch }, path) => patch(path, disable)],
  [
    '"False" with no path',
    ({ patch }, path) => patch(path, { op: 'Replace', value: { active: 'False' } }),
  ],
  [
    'a full PUT',
    async ({ send, get }, path) => send('PUT', path, { ...(await get(path)), active: false }),
  ],
])('%s ends sessions and suspends EPCS, and enabling restores sign-in alone', async ([, leave]) => {
  const site = await hospital();
  const client = await newClient(rig, site.company);
  const doctor = await site.addActive();
  const session = await site.company.session(doctor.userName);
  expect((await site.check(doctor)).state).toBe('verified');

  expect(await leave(client, pathOf(doctor))).toMatchObject({
    status: 200,
    body: { active: false },
  });
  await expectRefusal(session(users.list), 'unauthorized');
  await failure(site.company.signIn(doctor.userName));
  expect(await site.read(doctor)).toMatchObject({ suspendedFor: 'accountEnded' });

  const silent = { ...(await client.get(pathOf(doctor))), active: undefined };
  expect((await client.send('PUT', pathOf(doctor), silent)).body.active).toBe(false);
  await client.patch(pathOf(doctor), enable);
  expect((await site.company.signIn(doctor.userName)).state).toBe('factorNeeded');
  expect(await site.read(doctor)).toMatchObject({ suspendedFor: 'accountEnded' });
  await failure(site.check(doctor));
});

test('an approver or an enroller can be deactivated, and neither edited nor enabled', async () => {
  const site = await hospital();
  const { patch, send, get } = await newClient(rig, site.company);
  const [approver] = site.signers;
  const rename = { op: 'Replace', path: 'userName', value: 'gone' };
  expect(await patch(pathOf(approver), rename)).toMatchObject(scimError(403));
  expect((await patch(pathOf(approver), rename, disable)).body).toMatchObject({
    active: false,
    userName: approver.userName,
  });
  expect(await patch(pathOf(approver), enable)).toMatchObject(scimError(403));
  expect((await get(pathOf(approver))).active).toBe(false);
  expect((await send('DELETE', pathOf(site.enroller))).status).toBe(204);
  expect(await statusOf(site, site.enroller)).toBe(0);
});

test("an administrator's account cannot be edited, and Needs attention says that a client tried", async () => {
  const { company, patch, send, get, addGroup } = await newClient(rig);
  const group = await addGroup('Ward 4');
  for (const user of [{ uniqueUserId: company.ownerId }, await company.addPerson({ roleId: 5 })]) {
    const path = pathOf(user);
    for (const answer of [
      await send('PUT', path, person('taken-over')),
      await patch(group.path, {
        op: 'add',
        path: 'members',
        value: [{ value: user.uniqueUserId }],
      }),
    ])
      expect(answer).toMatchObject(scimError(403));
    expect((await send('PUT', path, await get(path))).status).toBe(200);
    expect(await company.call(users.get, { uniqueUserId: user.uniqueUserId })).toMatchObject({
      status: 1,
      source: null,
    });
  }
  expect(JSON.stringify(await company.call(dashboard.attention))).toContain('scimRefused');
});

test.for([
  ['a value list', (id) => ({ op: 'Remove', path: 'members', value: [{ $ref: null, value: id }] })],
  ['one value', (id) => ({ op: 'Remove', path: 'members', value: { value: id, type: 'User' } })],
  ['a filter', (id) => ({ op: 'remove', path: `members[value eq "${id}"]` })],
])('removing a member by %s removes only them, and a repeat does no harm', async ([, removal]) => {
  const { patch, addUser, addGroup, membersOf } = await newClient(rig);
  const [u1, u2, u3] = [await addUser('u1'), await addUser('u2'), await addUser('u3')];
  const group = await addGroup('Ward 4', [u1, u2, u3]);
  for (const operation of [
    removal(u2.id),
    removal(u2.id),
    { op: 'remove', path: 'members', value: [] },
  ]) {
    expect((await patch(group.path, operation)).status).toBe(204);
    expect(await membersOf(group)).toEqual(idsOf(u1, u3));
  }
});

test('a group is added to, renamed as Okta does it, replaced, emptied and deleted', async () => {
  const { company, send, patch, addUser, addGroup, membersOf } = await newClient(rig);
  const [u1, u2] = [await addUser('u1'), await addUser('u2')];
  const group = await addGroup('Ward 4', [u1]);
  await patch(
    group.path,
    { op: 'Add', path: 'members', value: [{ value: u1.id }, { value: u2.id, display: 'u2' }] },
    { op: 'replace', value: { id: group.id, displayName: 'Ward 5' } },
  );
  expect(await company.call(groups.get, { groupId: group.id })).toMatchObject({
    groupName: 'Ward 5',
    members: 2,
  });
  await send('PUT', group.path, { displayName: 'Ward 5', members: [{ value: u2.id }] });
  expect(await membersOf(group)).toEqual([u2.id]);
  await patch(group.path, { op: 'remove', path: 'members' });
  expect(await membersOf(group)).toEqual([]);
  expect((await send('DELETE', group.path)).status).toBe(204);
  expect(await send('GET', group.path)).toMatchObject(scimError(404));
});

test.for([
  ['deleted', ({ send }, path) => send('DELETE', path)],
  ['disabled', ({ patch }, path) => patch(path, disable)],
])("a %s leaver's name and address go to a newcomer, who inherits nothing", async ([, leave]) => {
  const client = await newClient(rig);
  const { company } = client;
  const leaver = await client.addUser('jsmith');
  await client.addGroup('Pharmacy', [leaver]);
  await company.setSecrets(leaver, { password });
  await company.enrol(leaver, '1EA68671');
  await leave(client, leaver.path);

  const newcomer = await client.addUser('jsmith', { externalId: 'second' });
  expect(newcomer).toMatchObject({ active: true, emails: leaver.emails });
  expect([newcomer.id === leaver.id, newcomer.groups]).toEqual([false, undefined]);
  await expectRefusal(company.signIn('jsmith'), 'signInFailed');
  expect((await company.lookUp('1EA68671')).user).toMatchObject({
    uniqueUserId: leaver.id,
    status: 0,
    email: null,
  });
});

test("a leaver's record is not handed to another externalId, nor their name to a repeat of themself", async () => {
  const { company, send, patch, addUser } = await newClient(rig);
  const leaver = await addUser('jsmith');
  await patch(leaver.path, disable);
  await patch(leaver.path, { op: 'remove', path: 'externalId' });
  for (const answer of [
    await patch(leaver.path, enable, { op: 'Replace', path: 'externalId', value: 'second' }),
    await send('PUT', leaver.path, person('jsmith', { externalId: 'second' })),
    await send('POST', 'Users', person('jsmith')),
  ])
    expect(answer).toMatchObject(scimError(409, 'uniqueness'));
  expect(await company.call(users.get, { uniqueUserId: leaver.id })).toMatchObject({
    status: 0,
    email: 'jsmith@harbour.example',
  });
});

test('a renamed person keeps everything', async () => {
  const { company, send, addUser, addGroup } = await newClient(rig);
  const user = await addUser('zokafor');
  const group = await addGroup('Pharmacy', [user]);
  await company.setSecrets(user, { password });
  await company.enrol(user, '1EA68671');
  const { body } = await send('PUT', user.path, person('zadeyemi'));
  expect(body).toMatchObject({ id: user.id, groups: [{ value: group.id }] });
  expect((await company.signIn('zadeyemi')).state).toBe('signedIn');
  expect((await company.lookUp('1EA68671')).user.userName).toBe('zadeyemi');
});

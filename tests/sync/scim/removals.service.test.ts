import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { policies } from '#contract/access/policies';
import { users } from '#contract/people/users';
import { alerts } from '#contract/sign-in/alerts';
import { dashboard } from '#contract/support/dashboard';
import { scim } from '#contract/sync/scim';
import { createScimToken } from '#service';
import { startTrial } from '#service/platform/plans';
import { importFile } from '#tests/rigs/files.ts';
import { day, selected, useService } from '#tests/rigs/service.ts';
import { enterprise, idsOf, newClient, person, scimClient, scimError } from './rig.ts';

const rig = useService();

const set = (path, value) => ({ op: 'Replace', path, value });
const [disable, enable] = [set('active', 'False'), set('active', 'True')];
const reread = ({ call }, { uniqueUserId }) => call(users.get, { uniqueUserId });
const alertsOf = async ({ call }) => (await call(alerts.list)).rows;
const lastProblem = async ({ call }) => (await call(scim.requests)).rows[0].problem;

async function clientMadeBy(company, maker, permissions) {
  const actor = { kind: 'person', id: maker.uniqueUserId, name: 'Maker', permissions };
  const token = await rig.runtime.write(
    { ...company.caller, actor },
    'scimTokenCreated',
    (context) => createScimToken(context, 'Entra'),
  );
  return scimClient(rig.url, token);
}

test('a token outlasts its maker, and removes its own people of any role but no stranger above it', async () => {
  const company = await rig.newCompany();
  const [maker, local] = [
    await company.addPerson({ roleId: 2 }),
    await company.addPerson({ roleId: 1 }),
  ];
  const { addUser, patch, send } = await clientMadeBy(company, maker, ['users.add']);
  await company.call(users.offboard, selected(maker));
  for (const roleId of [1, 2, 5]) {
    const [first, second] = [await addUser(`a${roleId}`), await addUser(`b${roleId}`)];
    await company.call(users.giveRole, { ...selected(first, second), roleId });
    expect((await patch(first.path, disable)).body.active).toBe(false);
    expect((await send('DELETE', second.path)).status).toBe(204);
    expect((await reread(company, second)).status).toBe(0);
  }
  expect(await patch(`Users/${local.uniqueUserId}`, disable)).toMatchObject(scimError(403));
});

test('the last owner stays, with an alert', async () => {
  const { company, patch, send } = await newClient(rig);
  const path = `Users/${company.ownerId}`;
  for (const answer of [await patch(path, disable), await send('DELETE', path)])
    expect(answer.body.detail).toContain('owner');
  expect(await alertsOf(company)).toMatchObject([
    { kind: 'lastOwnerKept', about: 'Entra', user: { status: 1, source: null } },
  ]);
});

test.for([
  ['a taken address', { emails: [{ value: 'owner@harbour.example', primary: true }] }],
  ['a long address', { emails: [{ value: `${'a'.repeat(2000)}@harbour.example` }] }],
  ['a taken name', { userName: 'owner' }],
  ['a name with a space', { userName: 'a b' }],
  ['a wrong type', { name: 7 }],
  ['a long department', { [enterprise]: { department: 'x'.repeat(101) } }],
])('a leaver is out beside %s, which alone is left out, and someone is told', async ([, bad]) => {
  const { company, addUser, patch, send } = await newClient(rig);
  const paths = Object.entries(bad).map(([path, value]) => set(path, value));
  const ways = [
    ({ path, userName }) =>
      send('PUT', path, person(userName, { ...bad, title: 'Left', active: 'FALSE' })),
    ({ path }) => patch(path, ...paths, set('title', 'Left'), set('active', [{ value: 'False' }])),
    ({ path }) =>
      patch(path, { op: 'move' }, { op: 'replace', value: { ...bad, title: 'Left', Active: 0 } }),
  ];
  for (const [index, leave] of ways.entries()) {
    const user = await addUser(`leaver${index}`);
    expect(await patch(user.path, set('title', 'Here'), ...paths)).not.toMatchObject({
      status: 200,
    });
    const { userName, emails, name } = user;
    expect((await leave(user)).body).toMatchObject({
      active: false,
      title: 'Left',
      userName,
      emails,
      name,
    });
    expect(await lastProblem(company)).toContain('left out');
  }
  expect((await alertsOf(company)).map(({ kind }) => kind)).toEqual(ways.map(() => 'partLeftOut'));
});

test('a group loses its leavers beside a deleted member, an unknown one, an administrator or a taken name', async () => {
  const { company, send, patch, addUser, addGroup, membersOf } = await newClient(rig);
  const people = [];
  for (const name of 'abcdef') people.push(await addUser(name));
  const [stays, deleted, leaves, promoted, later, joins] = people;
  const group = await addGroup('Ward 4', [stays, deleted, leaves, promoted, later]);
  await addGroup('Taken');
  await company.call(users.delete, selected(deleted));
  await company.call(users.giveRole, { ...selected(promoted), roleId: 2 });

  const members = [...idsOf(stays, deleted, later, joins), 'nobody', company.ownerId].map(
    (value) => ({ value }),
  );
  expect((await send('PUT', group.path, { displayName: 'Ward 4', members })).status).toBe(200);
  expect(await lastProblem(company)).toContain(deleted.id);
  expect(await membersOf(group)).toEqual(idsOf(stays, later, joins));

  const unknown = [{ value: randomUUID() }, { value: leaves.id }];
  await patch(group.path, { op: 'add', path: 'members', value: unknown });
  const removal = { op: 'remove', path: `members[value eq "${later.id}"]` };
  expect((await patch(group.path, set('displayName', 'Taken'), removal)).status).toBe(204);
  expect(await membersOf(group)).toEqual(idsOf(stays, joins, leaves));
  expect(await alertsOf(company)).toMatchObject([{ kind: 'groupPartLeftOut', about: 'Ward 4' }]);
});

test.for([
  ['deactivated', false, (company, user) => company.deactivate(user)],
  ['offboarded', false, ({ call }, user) => call(users.offboard, selected(user))],
  ['disabled there and then deactivated', true, (company, user) => company.deactivate(user)],
  [
    'disabled there and then offboarded',
    true,
    ({ call }, user) => call(users.offboard, selected(user)),
  ],
])(
  'someone %s by hand stays out, whatever the client sends',
  async ([, isDisabledFirst, remove]) => {
    const { company, addUser, patch, send } = await newClient(rig);
    const user = await addUser('jsmith');
    if (isDisabledFirst) await patch(user.path, disable);
    await remove(company, user);

    await patch(user.path, disable);
    expect((await patch(user.path, enable)).body.active).toBe(false);
    const { body } = await send('PUT', user.path, person('jsmith', { title: 'Nurse' }));
    expect(body).toMatchObject({ active: false, title: 'Nurse' });
    expect(await lastProblem(company)).toContain('by hand');
    expect(await company.log({ event: 'userActivated' })).toMatchObject([
      { reason: 'staysInactive' },
      { reason: 'staysInactive' },
    ]);
    await send('DELETE', user.path);
    expect(await send('POST', 'Users', person('jsmith'))).toMatchObject(
      scimError(409, 'uniqueness'),
    );
  },
);

test('someone deleted by hand is not created again, and a namesake is', async () => {
  const { company, addUser, send } = await newClient(rig);
  await company.call(users.delete, selected(await addUser('jsmith')));
  for (const again of [
    person('jsmith'),
    person('JSmith', { externalId: undefined }),
    person('other', { externalId: 'first-jsmith' }),
  ])
    expect((await send('POST', 'Users', again)).body.detail).toContain('by hand');
  expect((await addUser('jsmith', { externalId: 'second' })).active).toBe(true);
});

test('the client alone brings back whom it disabled, and lifts no lock', async () => {
  const { company, addUser, patch } = await newClient(rig);
  const user = await addUser('jsmith');
  await company.call(users.setLock, { ...selected(user), status: 2, reason: 'Under review' });
  await patch(user.path, disable);
  await importFile(company.call, 'username,status\njsmith,active');
  expect((await reread(company, user)).status).toBe(0);
  await patch(user.path, enable);
  expect(await reread(company, user)).toMatchObject({
    status: 1,
    lock: { reason: 'Under review' },
  });
});

test('an expired plan keeps no leaver in', async () => {
  const { company, addUser, patch, send } = await newClient(rig);
  await rig.runtime.transact(company.caller, undefined, startTrial);
  const user = await addUser('jsmith');
  rig.clock.now += 100 * day;
  expect((await send('POST', 'Users', person('late'))).body.detail).toMatch(/expired|ended/);
  expect((await patch(user.path, disable)).body.active).toBe(false);
});

test('a removal that arrives while someone is deleted holds after their restore', async () => {
  const { company, addUser, addGroup, patch, send, membersOf } = await newClient(rig);
  const people = [
    await addUser('disabled'),
    await addUser('removed'),
    await addUser('moved'),
    await addUser('stays'),
  ];
  const [disabled, removed, moved, stays] = people;
  const group = await addGroup('Pharmacy', [moved, stays]);
  await company.call(users.delete, selected(...people));
  expect(await patch(disabled.path, disable)).toMatchObject(scimError(404));
  expect(await send('DELETE', removed.path)).toMatchObject(scimError(404));
  await patch(group.path, { op: 'Remove', path: 'members', value: [{ value: moved.id }] });

  await company.call(users.restore, selected(...people));
  const statuses = await Promise.all(
    people.map(async (one) => (await reread(company, one)).status),
  );
  expect([statuses, await membersOf(group)]).toEqual([[0, 0, 1, 1], [stays.id]]);
});

test('a removal is read under the core schema, beside a null member, and from a group that must stay', async () => {
  const { company, addUser, addGroup, patch, send, membersOf } = await newClient(rig);
  const [ana, ben] = [await addUser('ana'), await addUser('ben')];
  const group = await addGroup('Pharmacy', [ana, ben]);
  const value = { 'urn:ietf:params:scim:schemas:core:2.0:User': { active: false } };
  expect((await patch(ana.path, { op: 'replace', value })).body.active).toBe(false);

  await send('PUT', group.path, { displayName: 'Pharmacy', members: [null, { value: ben.id }] });
  expect(await membersOf(group)).toEqual([ben.id]);

  await company.call(policies.saveRule, { name: 'In', groupIds: [group.id], action: 'allow' });
  expect(await send('DELETE', group.path)).toMatchObject(scimError(409));
  expect(await membersOf(group)).toEqual([]);
  expect(await alertsOf(company)).toMatchObject([{ kind: 'groupPartLeftOut', about: 'Pharmacy' }]);
});

test("Needs attention points out a leaver's token until it is revoked", async () => {
  const company = await rig.newCompany();
  const maker = await company.addPerson({ roleId: 2 });
  await clientMadeBy(company, maker, ['users.add']);
  const isListed = async () =>
    (await company.call(dashboard.attention)).rows.some(({ kind }) => kind === 'leaversScimTokens');
  expect(await isListed()).toBe(false);
  await company.call(users.offboard, selected(maker));
  expect(await isListed()).toBe(true);
  const [{ tokenId: scimTokenId }] = (await company.call(scim.endpoint)).tokens;
  await company.call(scim.revokeToken, { scimTokenId });
  expect(await isListed()).toBe(false);
});

import { expect, test } from 'vitest';
import { policies } from '#contract/access/policies';
import { apiKeys } from '#contract/people/api-keys';
import { groups } from '#contract/people/groups';
import { imports } from '#contract/people/imports';
import { roleIds, roles } from '#contract/people/roles';
import { lockStatus, users, userStatus } from '#contract/people/users';
import { eventsPath } from '#contract/platform/core';
import { dashboard } from '#contract/support/dashboard';
import { lightClientFor } from '#tests/rigs/command.ts';
import { jobWhen, manyPeople, uploadFile } from '#tests/rigs/files.ts';
import { expectRefusal, minute, password, selected, useService } from '#tests/rigs/service.ts';

const rig = useService();
const keyMaking = ['apiKeys.add', 'apiKeys.delete', 'dashboard.view'];

/** An administrator who has made a key. */
async function withKey(roleOf = () => roleIds.administrator, keyRoleId = undefined) {
  const company = await rig.newCompany();
  const roleId = await roleOf(company);
  const maker = await company.addPerson({ userName: 'maker', roleId, secrets: { password } });
  const session = await company.session('maker');
  const { key } = await session(apiKeys.create, { name: 'HR feed', roleId: keyRoleId ?? roleId });
  const listed = async () => (await company.call(apiKeys.list, selected(maker))).rows[0];
  const { keyId } = (await company.call(apiKeys.list)).rows.find(({ name }) => name === 'HR feed');
  return {
    ...{ company, maker, key, keyId, roleId, listed },
    script: lightClientFor(rig.url, key),
    act: (operation, input) => company.call(operation, { ...selected(maker), ...input }),
    waiting: async (kind) =>
      (await company.call(dashboard.attention)).rows.find((row) => row.kind === kind)?.count ?? 0,
  };
}

const customRole = (permissions) => async (company) =>
  (await company.call(roles.add, { roleName: `Role ${permissions.length}`, permissions })).roleId;

test.for([
  [
    'ownerInactive',
    [users.setStatus, { status: userStatus.inactive }],
    [users.setStatus, { status: userStatus.active }],
  ],
  [
    'ownerLocked',
    [users.setLock, { status: lockStatus.lock, reason: 'Under review' }],
    [users.setLock, { status: lockStatus.unlock }],
  ],
  ['ownerDeleted', [users.delete], [users.restore]],
  [
    'ownerDemoted',
    [users.giveRole, { roleId: roleIds.user }],
    [users.giveRole, { roleId: roleIds.administrator }],
  ],
])('a key stops, and says %s, until its maker is back', async ([state, away, back]) => {
  const { company, script, act, listed, waiting } = await withKey();
  await act(...away);
  const newAdministrator = { userName: 'friend', firstName: 'A', roleId: roleIds.administrator };
  await expectRefusal(script(users.add, newAdministrator), 'apiKeyStopped');
  expect([(await listed()).state, await waiting('orphanedKeys')]).toEqual([state, 1]);
  expect((await company.call(users.counts)).all).toBeLessThan(3);

  await act(...back);
  await script(users.list);
  expect([(await listed()).state, await waiting('orphanedKeys')]).toEqual(['working', 0]);
});

test('a rule that denies its maker everywhere stops a key, and one that denies a place does not', async () => {
  const { company, maker, script, listed } = await withKey();
  const { call } = company;
  const { groupId } = await call(groups.add, { groupName: 'On leave', ...selected(maker) });
  const rule = { name: 'On leave', groupIds: [groupId], action: 'deny' };
  const { ruleId } = await call(policies.saveRule, rule);
  await expectRefusal(script(users.list), 'apiKeyStopped');
  expect((await listed()).state).toBe('ownerDenied');

  await call(policies.saveRule, { ...rule, ruleId, systems: ['ios'] });
  await script(users.list);
});

test.for([
  ['inside and outside the site', ['10.20.0.0/16'], [false, true]],
  ['at every address', ['0.0.0.0/0', '::/0'], [false]],
])('rules that deny its maker %s stop a key too', async ([, ranges, sides]) => {
  const { company, maker, script } = await withKey();
  const { call } = company;
  const { groupId } = await call(groups.add, { groupName: 'On leave', ...selected(maker) });
  const { networkId } = await call(policies.saveNetwork, { name: 'Network', ranges });
  for (const isOutside of sides) {
    await script(users.list);
    const places = { networkIds: [networkId], isOutside };
    await call(policies.saveRule, {
      name: `Outside: ${isOutside}`,
      groupIds: [groupId],
      action: 'deny',
      ...places,
    });
  }
  await expectRefusal(script(users.list), 'apiKeyStopped');
});

test('wrong passwords at its maker do not stop a key', async () => {
  const { company, script, listed } = await withKey();
  for (let tries = 0; tries < 12; tries += 1)
    await expect(company.signIn('maker', 'Not the password')).rejects.toThrow();
  await script(users.list);
  expect((await listed()).state).toBe('working');
});

test("a key never exceeds its maker's present role", async () => {
  const { script, act, listed } = await withKey();
  await act(users.giveRole, { roleId: roleIds.readOnly });
  await script(users.list);
  await expectRefusal(script(users.add, { userName: 'new', firstName: 'New' }), 'forbidden');
  expect((await listed()).state).toBe('limited');
});

test("nor its own, and an edit of its maker's role binds it", async () => {
  const readOnly = await withKey(undefined, roleIds.readOnly);
  await expectRefusal(readOnly.script(users.add, { userName: 'a', firstName: 'A' }), 'forbidden');

  const { company, roleId } = await withKey(customRole([...keyMaking, 'users.add']));
  const adder = await customRole(['users.add'])(company);
  const made = await (await company.session('maker'))(apiKeys.create, { name: 'A', roleId: adder });
  const script = lightClientFor(rig.url, made.key);
  await script(users.add, { userName: 'first', firstName: 'First' });
  await company.call(roles.edit, { roleId, roleName: 'Less', permissions: keyMaking });
  await expectRefusal(script(users.add, { userName: 'second', firstName: 'Second' }), 'forbidden');
});

test("a key's job and its event stream end with its maker", async () => {
  const { company, script, key, act } = await withKey();
  const stream = await fetch(rig.url + eventsPath, { headers: { authorization: `Bearer ${key}` } });
  expect(stream.status).toBe(200);
  const fileId = await uploadFile(script, manyPeople(12_000));
  await jobWhen(script, await script(imports.start, { fileId }), ({ done }) => done > 0);
  await act(users.setStatus, { status: userStatus.inactive });
  await expect
    .poll(() => company.log({ event: 'importEnded' }), { timeout: 30_000 })
    .toMatchObject([{ reason: 'jobNoLongerAllowed' }]);
  await expect(stream.text()).resolves.toContain(':');
});

test('a key that is taken over has a new secret, and outlives its maker', async () => {
  const { company, script, keyId, act, waiting } = await withKey();
  await act(users.setStatus, { status: userStatus.inactive });
  const { key } = await (await company.session())(apiKeys.takeOver, { keyId });
  await act(users.offboard);

  await expectRefusal(script(users.list), 'credentialMissing');
  const { rows } = await lightClientFor(rig.url, key)(apiKeys.list);
  expect(rows.find((row) => row.keyId === keyId)).toMatchObject({
    ...{ state: 'working', ownerId: company.ownerId, ending: key.slice(-4), alsoKnownTo: null },
    createdBy: expect.stringContaining('maker'),
  });
  expect(await waiting('orphanedKeys')).toBe(0);
  expect(await company.log({ event: 'apiKeyTakenOver' })).toMatchObject([
    { detail: { formerOwner: expect.stringContaining('maker'), newSecret: true } },
  ]);
});

test('a secret that is kept is pointed out until it is replaced', async () => {
  const { company, script, keyId, act, waiting } = await withKey();
  const owner = await company.session();
  expect(await owner(apiKeys.takeOver, { keyId, keepsSecret: true })).toEqual({ key: null });
  await owner(apiKeys.takeOver, { keyId, keepsSecret: true });
  await act(users.delete);
  const { rows } = await script(apiKeys.list);
  expect(rows.find((row) => row.keyId === keyId).alsoKnownTo).toBe('Zoë Okafor (maker)');
  expect(await waiting('sharedKeys')).toBe(1);

  await owner(apiKeys.takeOver, { keyId });
  await expectRefusal(script(users.list), 'credentialMissing');
  expect(await waiting('sharedKeys')).toBe(0);
});

test('taking over needs a person, a fresh factor, all that the key holds, and a key that is not revoked', async () => {
  const { company, keyId, act } = await withKey();
  const takeOverAs = async (userName, permissions) => {
    const roleId = await customRole(permissions)(company);
    await company.addPerson({ userName, roleId, secrets: { password } });
    return (await company.session(userName))(apiKeys.takeOver, { keyId });
  };
  await expectRefusal(company.call(apiKeys.takeOver, { keyId }), 'personNeeded');
  await expectRefusal(takeOverAs('adder', ['apiKeys.add']), 'forbidden');
  await expectRefusal(takeOverAs('junior', keyMaking), 'keyAboveYours');
  const stranger = await (await rig.newCompany()).session();
  await expectRefusal(stranger(apiKeys.takeOver, { keyId }), 'apiKeyNotFound');

  const owner = await company.session();
  await act(users.offboard);
  await expectRefusal(owner(apiKeys.takeOver, { keyId }), 'apiKeyRevoked');
  await rig.runtime.installation
    .updateTable('sessions')
    .set({ provenAt: rig.clock.now - 60 * minute })
    .where('userId', '=', company.ownerId)
    .execute();
  await expectRefusal(owner(apiKeys.takeOver, { keyId }), 'freshFactorNeeded');
});

test('a key from the command has no owner to stop with', async () => {
  const company = await rig.newCompany();
  expect((await company.call(apiKeys.list)).rows).toMatchObject([
    { state: 'working', ownerId: null, ownerName: null },
  ]);
});

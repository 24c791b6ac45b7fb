import { expect, test } from 'vitest';
import { apiKeys } from '#contract/people/api-keys';
import { builtInRoles, roleIds, roles, withPrerequisites, without } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { sessions } from '#contract/sign-in/sessions';
import { clientFor } from '#tests/rigs/command.ts';
import { expectRefusal, minute, password, selected, useService } from '#tests/rigs/service.ts';

const rig = useService();

test('a permission brings what it needs, and takes with it what needs it', () => {
  const importer = withPrerequisites(['users.import']);
  expect(importer).toEqual(['users.view', 'users.add', 'users.edit', 'users.import']);
  expect(without(importer, 'users.add')).toEqual(['users.view', 'users.edit']);
  for (const held of Object.values(builtInRoles))
    expect(withPrerequisites(held).sort()).toEqual([...held].sort());
});

test('a custom role works at once for its holders, and so does a change to it', async () => {
  const company = await rig.newCompany();
  const { roleId, permissions } = await company.call(roles.add, {
    roleName: 'Badge office',
    permissions: ['badges.enrol'],
  });
  expect(permissions).toEqual(['users.view', 'badges.enrol']);
  await company.addPerson({ userName: 'office', roleId, secrets: { password } });
  const office = await company.session('office');
  await expectRefusal(office(users.add, { userName: 'a', firstName: 'A' }), 'forbidden');

  await company.call(roles.edit, { roleId, roleName: 'Front desk', permissions: ['users.add'] });
  expect((await company.log())[0]).toMatchObject({
    detail: { granted: 'users.add', withdrawn: 'badges.enrol' },
    changes: { name: { before: 'Badge office', after: 'Front desk' } },
  });
  await office(users.add, { userName: 'a', firstName: 'A' });
  expect((await office(sessions.operator)).user.roleName).toBe('Front desk');
  expect(await company.call(roles.get, { roleId })).toMatchObject({ holders: 1, isBuiltIn: false });
});

test('built-in roles are fixed, names are unique, and a custom role cannot be empty or make owners', async () => {
  const { call } = await rig.newCompany();
  const fields = { roleName: 'Mine', permissions: ['users.view'] };
  expect((await call(roles.list)).rows.map(({ roleId }) => roleId)).toEqual([
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
  ]);
  await expectRefusal(call(roles.edit, { roleId: roleIds.helpDesk, ...fields }), 'roleBuiltIn');
  await expectRefusal(call(roles.delete, { roleIds: [roleIds.applicationManager] }), 'roleBuiltIn');
  await expectRefusal(call(roles.add, { ...fields, roleName: 'HELP DESK' }), 'roleNameTaken');
  for (const permissions of [[], ['owners.manage']])
    await expectRefusal(call(roles.add, { ...fields, permissions }), 'invalidInput');
});

test('nobody makes, widens, narrows or deletes a role beyond what they hold', async () => {
  const company = await rig.newCompany();
  const add = (roleName, permissions) => company.call(roles.add, { roleName, permissions });
  const own = await add('Role keeper', ['roles.add', 'roles.edit', 'roles.delete']);
  const { roleId } = await add('Auditor', ['audit.view']);
  const keeper = await company.as(own.roleId);
  for (const [operation, input] of [
    [roles.add, { roleName: 'More', permissions: ['audit.view'] }],
    [
      roles.edit,
      { roleId: own.roleId, roleName: 'Role keeper', permissions: ['roles.edit', 'settings.edit'] },
    ],
    [roles.edit, { roleId, roleName: 'Auditor', permissions: ['roles.view'] }],
    [roles.delete, { roleIds: [roleId] }],
  ])
    await expectRefusal(keeper(operation, input), 'permissionsAboveYours');
});

test('a role goes only once nobody holds it, and a deleted holder comes back as a user', async () => {
  const company = await rig.newCompany();
  const { roleId } = await company.call(roles.add, {
    roleName: 'Auditor',
    permissions: ['audit.view'],
  });
  const person = await company.addPerson({ roleId });
  const remove = () => company.call(roles.delete, { roleIds: [roleId] });
  await company.keyFor(roleId);
  await company.call(users.delete, selected(person));
  await expectRefusal(remove(), 'roleInUse');

  const { keyId } = (await company.call(apiKeys.list)).rows.find((key) => key.roleId === roleId);
  await company.call(apiKeys.revoke, { keyId });
  await remove();
  await expectRefusal(company.addPerson({ roleId }), 'roleNotFound');
  await company.call(users.restore, selected(person));
  expect((await company.call(users.get, { uniqueUserId: person.uniqueUserId })).roleId).toBe(
    roleIds.user,
  );
  expect(
    (await company.call(roles.add, { roleName: 'Auditor', permissions: ['audit.view'] })).roleId,
  ).toBe(roleId + 1);
});

test("a role's menu and a person's permissions can be read", async () => {
  const company = await rig.newCompany();
  const menuOf = async (roleId) =>
    (await company.call(roles.menu, { roleId })).rows.map(({ title, subMenu }) =>
      [title, ...subMenu.map((item) => item.title)].join(),
    );
  expect(await menuOf(roleIds.user)).toEqual([
    'My applications',
    'My delegations',
    'My account',
    'Sign-in methods',
    'Active sessions',
    'Activity history',
  ]);
  expect(await menuOf(roleIds.helpDesk)).toEqual([
    'Dashboard',
    'My account',
    'People,Users,Groups',
    'Desk,Readers,Stations,Devices,Hardware tokens,Biometrics',
    'EPCS,Prescribers,Evidence',
    'Access,Sessions,Desktop access,Security',
    'Reports,Authentication log,Attendance,Messages sent,Audit log',
  ]);

  const { uniqueUserId } = await company.addPerson({ roleId: roleIds.helpDesk });
  expect((await company.call(users.permissions, { uniqueUserId })).rows).toEqual(
    expect.arrayContaining([
      { groupName: 'users', propertyName: 'lock', status: true },
      { groupName: 'users', propertyName: 'delete', status: false },
    ]),
  );
});

test('an API key shows its last use, and stops at once when revoked', async () => {
  const company = await rig.newCompany();
  const owner = await company.session();
  const { key } = await owner(apiKeys.create, { name: 'HR feed', roleId: roleIds.readOnly });
  const listed = async () =>
    (await company.call(apiKeys.list)).rows.find(({ name }) => name === 'HR feed');
  expect(await listed()).toMatchObject({
    ending: key.slice(-4),
    lastUsedAt: null,
    createdBy: 'Grace Okoro (owner)',
  });

  rig.clock.now += 2 * minute;
  await clientFor(rig.url, key)(users.list);
  expect((await listed()).lastUsedAt).toBe(new Date(rig.clock.now).toISOString());
  await owner(apiKeys.revoke, { keyId: (await listed()).keyId });
  await expectRefusal(clientFor(rig.url, key)(users.list), 'credentialMissing');
  expect(JSON.stringify([await company.log(), await company.call(apiKeys.list)])).not.toContain(
    key,
  );
});

test('a key cannot make a key, and an administrator neither makes nor revokes an owner key', async () => {
  const company = await rig.newCompany();
  const ownerKey = { name: 'More', roleId: roleIds.owner };
  await expectRefusal(company.call(apiKeys.create, ownerKey), 'personNeeded');
  await company.addPerson({
    userName: 'admin',
    roleId: roleIds.administrator,
    secrets: { password },
  });
  const administrator = await company.session('admin');
  await expectRefusal(administrator(apiKeys.create, ownerKey), 'roleAboveYours');
  const [{ keyId }] = (await administrator(apiKeys.list)).rows;
  await expectRefusal(administrator(apiKeys.revoke, { keyId }), 'keyAboveYours');
});

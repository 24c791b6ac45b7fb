import { expect, test } from 'vitest';
import { groups } from '#contract/people/groups';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';
import { expectRefusal, outcomes, selected, useService } from '#tests/rigs/service.ts';

const rig = useService();

test('members are added and removed, each once, and the log tells it under their names', async () => {
  const company = await rig.newCompany();
  const [zoe, mei] = [await company.addPerson(), await company.addPerson({ firstName: 'Mei' })];
  const { groupId, members } = await company.call(groups.add, {
    groupName: 'ICU',
    ...selected(zoe),
  });
  expect(members).toBe(1);
  expect(await company.call(groups.addMembers, { groupId, ...selected(zoe, mei, mei) })).toEqual({
    changed: 1,
  });
  expect(await company.call(groups.members, { groupId, search: 'mei' })).toMatchObject({
    total: 1,
  });

  await company.call(groups.removeMembers, { groupId, ...selected(zoe) });
  expect((await company.call(groups.members, { groupId })).rows).toMatchObject([
    { firstName: 'Mei' },
  ]);
  expect((await company.call(groups.ofUser, { uniqueUserId: mei.uniqueUserId })).rows).toEqual([
    { groupId, groupName: 'ICU' },
  ]);
  expect((await company.log())[0]).toMatchObject({
    event: 'groupLeft',
    subjectId: zoe.uniqueUserId,
    detail: { group: 'ICU' },
  });
});

test('a name is taken once whatever its case, even in a race, and another company can use it', async () => {
  const company = await rig.newCompany();
  const add = (groupName) => company.call(groups.add, { groupName });
  expect(await outcomes([add('Nurses'), add('NURSES')])).toEqual(['groupNameTaken', 'ok']);
  const { groupId } = await add('Porters');
  await expectRefusal(
    company.call(groups.edit, { groupId, groupName: 'nurses' }),
    'groupNameTaken',
  );
  expect(
    await company.call(groups.edit, { groupId, groupName: 'PORTERS', description: 'Night' }),
  ).toMatchObject({ groupName: 'PORTERS' });
  expect((await company.log())[0].changes).toEqual({
    name: { before: 'Porters', after: 'PORTERS' },
    description: { before: null, after: 'Night' },
  });
  await (await rig.newCompany()).call(groups.add, { groupName: 'Nurses' });
});

test('the list is searched, sorted and paged', async () => {
  const company = await rig.newCompany();
  const person = await company.addPerson();
  for (const groupName of ['Ward 10', 'Pédiatrie']) await company.call(groups.add, { groupName });
  await company.call(groups.add, { groupName: 'Ward 9', ...selected(person) });
  const names = async (filter) =>
    (await company.call(groups.list, filter)).rows.map(({ groupName }) => groupName);
  expect(await names()).toEqual(['Pédiatrie', 'Ward 9', 'Ward 10']);
  expect(await names({ search: 'PEDI' })).toEqual(['Pédiatrie']);
  expect(await names({ sort: 'members', descending: true, pageSize: 1 })).toEqual(['Ward 9']);
  expect(await names({ page: 2, pageSize: 2 })).toEqual(['Ward 10']);
});

test('nobody moves an account that can do more, and a group is not left half made', async () => {
  const company = await rig.newCompany();
  const manager = await company.as(roleIds.userManager);
  await expectRefusal(
    manager(groups.add, { groupName: 'Mine', uniqueUserIdList: [company.ownerId] }),
    'accountAboveYours',
  );
  expect((await company.call(groups.list)).total).toBe(0);
});

test('deleting a group leaves its members', async () => {
  const company = await rig.newCompany();
  const { uniqueUserId } = await company.addPerson();
  const { groupId } = await company.call(groups.add, {
    groupName: 'ICU',
    uniqueUserIdList: [uniqueUserId],
  });
  await company.call(groups.delete, { groupIds: [groupId] });
  await expectRefusal(company.call(groups.get, { groupId }), 'groupNotFound');
  expect((await company.call(groups.ofUser, { uniqueUserId })).rows).toEqual([]);
  expect((await company.call(users.get, { uniqueUserId })).status).toBe(1);
});

import { roles } from '#contract/people/roles';

export const whoMayCall = {
  '1 2 6 10': 'roles.list roles.get roles.menu',
  '1 2 10': 'roles.add roles.edit roles.delete',
};

export async function furnish({ call }, { mark, isTarget }) {
  const add = (roleName) => call(roles.add, { roleName, permissions: ['users.view'] });
  // Roles are numbered in each company, and the other companies add one of their own.
  if (isTarget) await add('First');
  const { roleId } = await add(mark);
  return {
    ids: { roleId, roleIds: [roleId] },
    values: { roleName: 'New', permissions: ['users.view'] },
  };
}

import { apiKeys } from '#contract/people/api-keys';
import { roleIds } from '#contract/people/roles';

export const whoMayCall = {
  '1 2 6 10': 'apiKeys.list',
  '1 2 10': 'apiKeys.create apiKeys.takeOver apiKeys.revoke',
};

export async function furnish({ call, session }, { mark }) {
  const owner = await session();
  await owner(apiKeys.create, { name: mark, roleId: roleIds.readOnly });
  const { keyId } = (await call(apiKeys.list)).rows.find(({ name }) => name === mark);
  return { ids: { keyId } };
}

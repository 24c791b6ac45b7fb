// Policies for tests that are about something else.
import { policies } from '#contract/access/policies';
import { roleIds } from '#contract/people/roles';
import { users } from '#contract/people/users';

/**
 * Makes the global policy demand these factors of everyone, or of one group. It replaces what an
 * earlier call demanded of the same people. Where the service refuses that because no owner has the
 * factors, the owners are excepted.
 */
export async function demand(call, { first = ['password'], second = [], groupId } = {}) {
  const name = `Demanded of ${groupId ?? 'everyone'}`;
  const earlier = (await call(policies.rules, {})).rows.find((rule) => rule.name === name);
  const count = (await call(policies.workflows, {})).rows.length;
  const { workflowId } = await call(policies.saveWorkflow, {
    name: `Workflow ${count + 1}`,
    first,
    second,
  });
  const rule = {
    ruleId: earlier?.ruleId,
    name,
    // A group's rule goes first, or the one for everyone would hide it.
    position: groupId && 1,
    groupIds: groupId ? [groupId] : [],
    action: 'demand',
    workflowId,
  };
  return call(policies.saveRule, rule).catch(async (error) => {
    if (error.failure?.error !== 'ownersLockedOut') throw error;
    const { rows } = await call(users.list, { roleId: roleIds.owner });
    const exceptUserIds = rows.map(({ uniqueUserId }) => uniqueUserId);
    return call(policies.saveRule, { ...rule, exceptUserIds });
  });
}

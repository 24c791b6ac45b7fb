import { userStatus } from '#contract/people/users';
import { caselessKey } from '#service/people/users';
import { changesBetween, isAmong, type WriteContext } from '#service/platform/core';
import { listKeysOf, refuseIfNameTaken, subjectOfGroup, type GroupRow } from './group.ts';
import { refuseIfUsed } from './uses.ts';

export async function editGroup(
  context: WriteContext,
  before: GroupRow,
  {
    name = before.name,
    description = before.description,
  }: Partial<Pick<GroupRow, 'name' | 'description'>>,
): Promise<GroupRow> {
  const changes = changesBetween({ ...before }, { name, description });
  if (Object.keys(changes).length === 0) return before;
  const edited = { name, description, nameKey: caselessKey(name) };
  const after = { ...before, ...edited };
  await refuseIfNameTaken(context, after);
  await context.db
    .updateTable('groups')
    .set({ ...edited, ...listKeysOf(after) })
    .where('id', '=', before.id)
    .execute();
  context.audit({ event: 'groupEdited', subject: subjectOfGroup(after), changes });
  return after;
}

export async function deleteGroups(context: WriteContext, groups: GroupRow[]): Promise<void> {
  const [{ db }, ids] = [context, groups.map(({ id }) => id)];
  await refuseIfUsed(context, ...groups.map(subjectOfGroup));
  const counts = await db
    .selectFrom('groupMembers')
    .innerJoin('users', 'users.id', 'groupMembers.userId')
    .select(({ fn }) => ['groupId', fn.countAll<number>().as('count')])
    .where(isAmong(context, 'groupId', ids))
    .where('status', '!=', userStatus.deleted)
    .groupBy('groupId')
    .execute();
  const sizes = new Map(counts.map(({ groupId, count }) => [groupId, count]));
  await db
    .deleteFrom('groups')
    .where(isAmong(context, 'id', ids))
    .execute();
  for (const group of groups) {
    const detail = { members: sizes.get(group.id) ?? 0 };
    context.audit({ event: 'groupDeleted', subject: subjectOfGroup(group), detail });
  }
}

export const deleteGroup = (context: WriteContext, group: GroupRow): Promise<void> =>
  deleteGroups(context, [group]);

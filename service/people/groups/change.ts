import { caselessKey, presentPeople } from '#service/people/users';
import { changesBetween, countOf, type WriteContext } from '#service/platform/core';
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

export async function deleteGroup(context: WriteContext, group: GroupRow): Promise<void> {
  const { db } = context;
  const subject = subjectOfGroup(group);
  await refuseIfUsed(context, subject);
  const joined = db.selectFrom('groupMembers').select('userId').where('groupId', '=', group.id);
  const members = await countOf(presentPeople(context).where('id', 'in', joined));
  await db.deleteFrom('groups').where('id', '=', group.id).execute();
  context.audit({ event: 'groupDeleted', subject, detail: { members } });
}

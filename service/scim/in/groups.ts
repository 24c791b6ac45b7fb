import { message, parseInput, refusal, z } from '../../../contract/core/index.ts';
import { groups } from '../../../contract/groups/index.ts';
import { demand, isAmong, type ReadContext, type WriteContext } from '../../core/index.ts';
import {
  addGroup,
  deleteGroup,
  editGroup,
  setMembership,
  subjectOfGroup,
  type GroupRow,
} from '../../groups/index.ts';
import { caselessKey, changeEach, fullName } from '../../users/index.ts';
import { listOf, partOf, textOf, urns, type Resource } from '../standard.ts';
import { locationOf, metaOf, type ResourceKind } from './kind.ts';
import { groupSchema } from './schema.ts';
import { visiblePeople } from './user-resource.ts';
import { invalidValue, limits } from './values.ts';

declare module '../../core/database/tables.ts' {
  interface CompanyTables {
    scimGroups: { groupId: string; externalId: string | null; modifiedAt: number };
  }
}

type LinkedGroup = GroupRow & { externalId: string | null; modifiedAt: number | null };

const named = z.object({ displayName: groups.add.input.shape.groupName });

const allGroups = ({ db }: ReadContext) =>
  db
    .selectFrom('groups')
    .leftJoin('scimGroups', 'groupId', 'id')
    .selectAll('groups')
    .select(['externalId', 'modifiedAt']);

async function findLinked(context: ReadContext, id: string): Promise<LinkedGroup> {
  const query = allGroups(context).where('id', '=', id);
  const group = await query.executeTakeFirstOrThrow(() => refusal('groupNotFound'));
  context.concerns(subjectOfGroup(group));
  return group;
}

function membersOf(context: ReadContext, { id }: GroupRow) {
  const joined = context.db.selectFrom('groupMembers').select('userId').where('groupId', '=', id);
  return visiblePeople(context)
    .select(['id', 'firstName', 'lastName', 'userName'])
    .where('id', 'in', joined)
    .orderBy('id')
    .execute();
}

async function present(context: ReadContext, group: LinkedGroup, withMembers: boolean) {
  const members = withMembers ? await membersOf(context, group) : undefined;
  return {
    schemas: [urns.group],
    id: group.id,
    externalId: group.externalId ?? undefined,
    displayName: group.name,
    members: members?.map((user) => ({
      value: user.id,
      display: fullName(user),
      $ref: locationOf(context, 'User', user.id),
    })),
    meta: metaOf(context, 'Group', group, group.modifiedAt ?? undefined),
  };
}

const memberIds = ({ members }: Resource): Set<string> =>
  new Set(listOf(members).map((member) => textOf(partOf(member).value)?.toLowerCase() ?? ''));

/** Only those who join or leave are touched, so an administrator who stays is in nobody's way. */
async function save(context: WriteContext, group: GroupRow, before: Resource, after: Resource) {
  const [held, wanted] = [memberIds(before), memberIds(after)];
  const joining = [...wanted.difference(held)];
  if (joining.length > limits.members)
    throw invalidValue('members', message('fields', 'tooMany', { maximum: limits.members }));
  const found = visiblePeople(context)
    .select('id')
    .where(isAmong(context, 'id', joining));
  const known = new Set((await found.execute()).map(({ id }) => id));
  const id = joining.find((candidate) => !known.has(candidate));
  if (id !== undefined) throw invalidValue('members', message('scim', 'unknownMember', { id }));

  await changeEach(context, { uniqueUserIdList: [...held.symmetricDifference(wanted)] }, (user) =>
    setMembership(context, group, user, wanted.has(user.id)),
  );
  const link = { groupId: group.id, externalId: textOf(after.externalId), modifiedAt: context.now };
  const insert = context.db.insertInto('scimGroups').values(link);
  await insert.onConflict((conflict) => conflict.column('groupId').doUpdateSet(link)).execute();
}

export const groupKind: ResourceKind = {
  name: 'Group',
  schema: groupSchema,
  events: { add: 'groupAdded', change: 'groupEdited', remove: 'groupDeleted' },

  async search(context, { condition, skipped, count, shows }) {
    const { id, displayName, externalId } = condition?.equals ?? {};
    let query = allGroups(context).orderBy('createdAt').orderBy('id');
    if (id) query = query.where('id', '=', String(id));
    if (displayName) query = query.where('nameKey', '=', caselessKey(String(displayName)));
    if (externalId) query = query.where('externalId', '=', String(externalId));

    const matches: LinkedGroup[] = [];
    for (const group of await query.execute())
      if (
        condition?.test(await present(context, group, condition.reads.includes('members'))) ??
        true
      )
        matches.push(group);
    const resources: Resource[] = [];
    for (const group of matches.slice(skipped, skipped + count))
      resources.push(await present(context, group, shows('members')));
    return { total: matches.length, resources };
  },

  read: async (context, id, shows) =>
    present(context, await findLinked(context, id), shows('members')),

  async add(context, resource) {
    const group = await addGroup(context, parseInput(named, resource).displayName);
    await save(context, group, {}, resource);
    return group.id;
  },

  async change(context, id, edit) {
    const group = await findLinked(context, id);
    const members = (await membersOf(context, group)).map((user) => ({ value: user.id }));
    const before = { displayName: group.name, externalId: group.externalId, members };
    const after = edit(before);
    const renamed = await editGroup(context, group, { name: parseInput(named, after).displayName });
    await save(context, renamed, before, after);
  },

  async remove(context, id) {
    const group = await findLinked(context, id);
    demand(context, 'groups.delete');
    await deleteGroup(context, group);
  },
};

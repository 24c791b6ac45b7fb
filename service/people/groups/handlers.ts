import { groups, type Group } from '#contract/people/groups';
import { refusal } from '#contract/platform/core';
import {
  findManagedUsers,
  findUser,
  pageOfUsers,
  type UserExtensions,
} from '#service/people/users';
import {
  demand,
  handle,
  rowsWithIds,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import { deleteGroups, editGroup } from './change.ts';
import { addGroup, findGroup, groupsOfEach, setMemberships, type GroupRow } from './group.ts';
import { matchingMembers, pageOfGroups, presentGroups } from './list.ts';

async function present(context: ReadContext, row: GroupRow): Promise<Group> {
  const [group] = await presentGroups(context, [row]);
  if (!group) throw refusal('groupNotFound');
  return group;
}

export function groupHandlers(extensions: UserExtensions): Handler[] {
  return [
    handle(groups.list, (filter, context) => pageOfGroups(context, filter)),

    handle(groups.get, async ({ groupId }, context) =>
      present(context, await findGroup(context, groupId)),
    ),

    handle(groups.members, async (filter, context) => {
      const { query, total } = await matchingMembers(context, extensions, filter);
      return pageOfUsers(context, query, filter, total);
    }),

    handle(groups.ofUser, async ({ uniqueUserId }, context) => {
      const { id } = await findUser(context, uniqueUserId);
      const joined = (await groupsOfEach(context, [id])).get(id) ?? [];
      return { rows: joined.map((group) => ({ groupId: group.id, groupName: group.name })) };
    }),

    handle(groups.add, async (input, context) => {
      if (input.uniqueUserIdList.length > 0) demand(context, 'groups.edit');
      const group = await addGroup(context, input.groupName, input.description);
      await setMemberships(context, group, await findManagedUsers(context, input), true);
      return present(context, group);
    }),

    handle(groups.edit, async ({ groupId, groupName, description }, context) => {
      const before = await findGroup(context, groupId);
      return present(context, await editGroup(context, before, { name: groupName, description }));
    }),

    ...[groups.addMembers, groups.removeMembers].map((operation) =>
      handle(operation, async (input, context) => {
        const group = await findGroup(context, input.groupId);
        const isMember = operation === groups.addMembers;
        const users = await findManagedUsers(context, input);
        return { changed: (await setMemberships(context, group, users, isMember)).length };
      }),
    ),

    handle(groups.delete, async ({ groupIds }, context) => {
      const all = context.db.selectFrom('groups').selectAll();
      const found = await rowsWithIds(context, all, groupIds, 'groupNotFound');
      await deleteGroups(context, found);
      return { changed: found.length };
    }),
  ];
}

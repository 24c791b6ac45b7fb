import { groups, type Group } from '#contract/people/groups';
import type { ParsedInputOf } from '#contract/platform/core';
import {
  matchingUsers,
  mostSorted,
  type UserExtensions,
  type UserQuery,
} from '#service/people/users';
import {
  countOf,
  holdsWords,
  isoTime,
  pageOf,
  readTally,
  rowsOnPage,
  type ReadContext,
} from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';
import { findGroup, isInGroup, type GroupRow } from './group.ts';

/** A deleted person keeps their places, for when they are restored, and is not counted. */
export async function memberCounts(
  context: ReadContext,
  groupIds: string[],
): Promise<Map<string, number>> {
  const { db } = context;
  const deleted = db.selectFrom('users').select('id').where('deletedAt', '>', 0);
  const absent = await db
    .selectFrom('groupMembers')
    .select((from) => ['groupId', from.fn.countAll<number>().as('count')])
    .where('userId', 'in', deleted)
    .groupBy('groupId')
    .execute();
  const counts = new Map(absent.map(({ groupId, count }) => [groupId, -count]));
  for (const {
    key: [id = ''],
    amount,
  } of await readTally(context, 'members', groupIds))
    counts.set(id, (counts.get(id) ?? 0) + amount);
  return counts;
}

export async function presentGroups(context: ReadContext, rows: GroupRow[]): Promise<Group[]> {
  const members = await memberCounts(
    context,
    rows.map(({ id }) => id),
  );
  return rows.map(({ id, name, description, createdAt }) => ({
    groupId: id,
    groupName: name,
    description,
    members: members.get(id) ?? 0,
    createdAt: isoTime(createdAt),
  }));
}

type Filter = ParsedInputOf<typeof groups.list>;

const matchingGroups = ({ db }: ReadContext, { search }: Filter) =>
  db.selectFrom('groups').where(holdsWords('groups', search ?? ''));

function inOrder(context: ReadContext, filter: Filter) {
  const direction = filter.descending ? 'desc' : 'asc';
  return matchingGroups(context, filter)
    .select(['id', 'name', 'nameKey', 'description', 'createdAt'])
    .$if(filter.sort === 'createdAt', (query) => query.orderBy('createdAt', direction))
    .orderBy('sortKey', direction)
    .orderBy('nameKey', direction);
}

async function listGroups(context: ReadContext, filter: Filter): Promise<Group[]> {
  const all = await presentGroups(context, await inOrder(context, filter).execute());
  const sign = filter.descending ? -1 : 1;
  return filter.sort === 'members' ? all.sort((a, b) => sign * (a.members - b.members)) : all;
}

export async function pageOfGroups(
  context: ReadContext,
  filter: Filter,
): Promise<{ rows: Group[]; total: number }> {
  if (filter.sort === 'members') return pageOf(await listGroups(context, filter), filter);
  return {
    rows: await presentGroups(context, await rowsOnPage(inOrder(context, filter), filter)),
    total: await countOf(matchingGroups(context, filter)),
  };
}

/** `total` is there when it is known without counting. */
export async function matchingMembers(
  context: ReadContext,
  extensions: UserExtensions,
  filter: ParsedInputOf<typeof groups.members>,
): Promise<{ query: UserQuery; total: number | undefined }> {
  const { id } = await findGroup(context, filter.groupId);
  const size = (await memberCounts(context, [id])).get(id) ?? 0;
  const members = context.db.selectFrom('groupMembers').select('userId').where('groupId', '=', id);
  const people = await matchingUsers(context, extensions, filter);
  const isPlain = !filter.search && !filter.state && !filter.roleId;
  return {
    query:
      size > mostSorted ? people.where(isInGroup(context, id)) : people.where('id', 'in', members),
    total: isPlain ? size : undefined,
  };
}

export const groupExport = shortExportable(groups.list, 'groups', listGroups, {
  Group: (group) => group.groupName,
  Description: (group) => group.description,
  Members: (group) => group.members,
  Added: (group) => group.createdAt,
});

import { groups, type Group } from '#contract/people/groups';
import { searchWords, type ParsedInputOf } from '#contract/platform/core';
import { matchingUsers, type UserExtensions, type UserQuery } from '#service/people/users';
import { isoTime, searchText, type ReadContext } from '#service/platform/core';
import { shortExportable } from '#service/platform/exports';
import { findGroup, type GroupRow } from './group.ts';

export async function presentGroups({ db }: ReadContext, rows: GroupRow[]): Promise<Group[]> {
  // A deleted person keeps their places, for when they are restored, and is not counted.
  const deleted = db.selectFrom('users').select('id').where('deletedAt', '>', 0);
  const [only] = rows.length === 1 ? rows : [];
  const counts = await db
    .selectFrom('groupMembers')
    .select((from) => ['groupId', from.fn.countAll<number>().as('count')])
    .where('userId', 'not in', deleted)
    .$if(only !== undefined, (query) => query.where('groupId', '=', only?.id ?? ''))
    .groupBy('groupId')
    .execute();
  const members = new Map(counts.map(({ groupId, count }) => [groupId, count]));
  return rows.map(({ id, name, description, createdAt }) => ({
    groupId: id,
    groupName: name,
    description,
    members: members.get(id) ?? 0,
    createdAt: isoTime(createdAt),
  }));
}

const byName = new Intl.Collator('en', { numeric: true });

const comparisons = {
  name: () => 0,
  members: (a: Group, b: Group) => a.members - b.members,
  createdAt: (a: Group, b: Group) => a.createdAt.localeCompare(b.createdAt),
};

/** A company has few enough groups to search and sort them here. */
export async function listGroups(
  context: ReadContext,
  { search, sort, descending }: ParsedInputOf<typeof groups.list>,
): Promise<Group[]> {
  const words = searchWords(search ?? '');
  const matching = (await context.db.selectFrom('groups').selectAll().execute()).filter(
    ({ name, description }) => {
      const text = searchText([name, description]);
      return words.every((word) => text.includes(word));
    },
  );
  const sorted = (await presentGroups(context, matching)).sort(
    (a, b) => comparisons[sort](a, b) || byName.compare(a.groupName, b.groupName),
  );
  return descending ? sorted.reverse() : sorted;
}

export async function matchingMembers(
  context: ReadContext,
  extensions: UserExtensions,
  filter: ParsedInputOf<typeof groups.members>,
): Promise<UserQuery> {
  const { id } = await findGroup(context, filter.groupId);
  const members = context.db.selectFrom('groupMembers').select('userId').where('groupId', '=', id);
  return (await matchingUsers(context, extensions, filter)).where('id', 'in', members);
}

export const groupExport = shortExportable(groups.list, 'groups', listGroups, {
  Group: (group) => group.groupName,
  Description: (group) => group.description,
  Members: (group) => group.members,
  Added: (group) => group.createdAt,
});

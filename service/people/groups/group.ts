import { sql, type Expression, type SqlBool } from 'kysely';
import { randomUUID } from 'node:crypto';
import { fold, refusal } from '#contract/platform/core';
import { caselessKey, subjectOf, type UserHook, type UserRow } from '#service/people/users';
import {
  inRunsOf,
  insertMany,
  isAmong,
  searchText,
  type AuditEntry,
  type ReadContext,
  type Subject,
  type WriteContext,
} from '#service/platform/core';

export interface GroupRow {
  id: string;
  name: string;
  nameKey: string;
  description: string | null;
  createdAt: number;
}

export interface Membership {
  groupId: string;
  userId: string;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    groups: GroupRow & { sortKey: string; searchText: string };
    groupMembers: Membership;
  }
}

export const subjectOfGroup = ({ id, name }: GroupRow): Subject => ({ id, name });

/** The sort key puts Ward 9 before Ward 10. */
export const listKeysOf = ({ name, description }: GroupRow) => ({
  sortKey: fold(name).replace(/\d+/g, (digits) => digits.padStart(12, '0')),
  searchText: searchText([name, description]),
});

export async function findGroup({ db }: ReadContext, groupId: string): Promise<GroupRow> {
  return db
    .selectFrom('groups')
    .selectAll()
    .where('id', '=', groupId)
    .executeTakeFirstOrThrow(() => refusal('groupNotFound'));
}

/** Those of these names that exist, by their keys. */
export async function groupsNamed(
  context: ReadContext,
  names: string[],
): Promise<Map<string, GroupRow>> {
  if (names.length === 0) return new Map();
  const groups = await context.db
    .selectFrom('groups')
    .selectAll()
    .where(isAmong(context, 'nameKey', [...new Set(names)].map(caselessKey)))
    .execute();
  return new Map(groups.map((group) => [group.nameKey, group]));
}

export async function refuseIfNameTaken(context: ReadContext, group: GroupRow): Promise<void> {
  const rival = (await groupsNamed(context, [group.name])).get(group.nameKey);
  if (rival && rival.id !== group.id)
    throw refusal('groupNameTaken', { group: rival.name }, 'groupName');
}

/** No two of the names may be alike. */
export async function addGroups(
  context: WriteContext,
  names: string[],
  description: string | null = null,
): Promise<GroupRow[]> {
  const [rival] = (await groupsNamed(context, names)).values();
  if (rival) throw refusal('groupNameTaken', { group: rival.name }, 'groupName');
  const groups = names.map((name) => ({
    ...{ id: randomUUID(), name, nameKey: caselessKey(name) },
    ...{ description, createdAt: context.now },
  }));
  await insertMany(
    context,
    'groups',
    groups.map((group) => ({ ...group, ...listKeysOf(group) })),
  );
  for (const group of groups)
    context.audit({ event: 'groupAdded', subject: subjectOfGroup(group) });
  return groups;
}

export async function addGroup(
  context: WriteContext,
  name: string,
  description: string | null = null,
): Promise<GroupRow> {
  return (await addGroups(context, [name], description))[0] as GroupRow;
}

const byName = new Intl.Collator();

const membershipsOf = (context: ReadContext, userIds: string[]) =>
  context.db
    .selectFrom('groupMembers')
    .select(['userId', 'groupId'])
    .where(isAmong(context, 'userId', userIds))
    .execute();

/** The groups of each of these people, by name. */
export async function groupsOfEach(
  context: ReadContext,
  userIds: string[],
): Promise<Map<string, GroupRow[]>> {
  const { db } = context;
  const memberships = await membershipsOf(context, userIds);
  const groupIds = [...new Set(memberships.map(({ groupId }) => groupId))];
  const groups = await db
    .selectFrom('groups')
    .selectAll()
    .where(isAmong(context, 'id', groupIds))
    .execute();
  groups.sort((a, b) => byName.compare(a.name, b.name));
  const members = Map.groupBy(memberships, ({ groupId }) => groupId);
  const joined = new Map<string, GroupRow[]>();
  for (const group of groups)
    for (const { userId } of members.get(group.id) ?? [])
      joined.set(userId, [...(joined.get(userId) ?? []), group]);
  return joined;
}

/** The same for going through everyone, with the groups read and sorted only once. */
export async function groupNamer(
  context: ReadContext,
): Promise<(userIds: string[]) => Promise<Map<string, string[]>>> {
  const groups = await context.db
    .selectFrom('groups')
    .select(['id', 'name'])
    .orderBy('nameKey')
    .execute();
  groups.sort((a, b) => byName.compare(a.name, b.name));
  const places = new Map(groups.map(({ id }, place) => [id, place]));
  const namesOf = (own: { groupId: string }[]): string[] =>
    own
      .flatMap(({ groupId }) => places.get(groupId) ?? [])
      .sort((a, b) => a - b)
      .map((place) => groups[place]?.name ?? '');
  return async (userIds) => {
    const byPerson = Map.groupBy(await membershipsOf(context, userIds), ({ userId }) => userId);
    return new Map(Array.from(byPerson, ([userId, own]) => [userId, namesOf(own)]));
  };
}

/** The ids of a group's members, in order, and in runs short enough to hold nobody up. */
export async function* runsOfMembers(
  { db }: ReadContext,
  groupId: string,
  length = 1000,
): AsyncGenerator<string[]> {
  const members = db.selectFrom('groupMembers').select('userId').where('groupId', '=', groupId);
  const after = (last?: { userId: string }) =>
    members.where('userId', '>', last?.userId ?? '').orderBy('userId');
  for await (const run of inRunsOf(length, after)) yield run.map(({ userId }) => userId);
}

/** The condition that a person is in a group. It is tested for each, and never reads the whole group. */
export function isInGroup({ db }: ReadContext, groupId: string): Expression<SqlBool> {
  const own = db.selectFrom('groupMembers').select('userId').where('groupId', '=', groupId);
  // As an expression, which no planner can turn round into a search for the members.
  return sql<SqlBool>`exists ${own.where('userId', '=', sql<string>`users.id || ''`)}`;
}

/** For newcomers, whose own audit record names their groups. */
export function insertMemberships(context: WriteContext, rows: Membership[]): Promise<void> {
  return insertMany(context, 'groupMembers', rows);
}

const recordOf = (group: GroupRow, user: UserRow, isMember: boolean): AuditEntry => ({
  event: isMember ? 'groupJoined' : 'groupLeft',
  subject: subjectOf(user),
  detail: { group: group.name, groupId: group.id },
});

/** For people who are known not to be in these groups. */
export async function joinGroups(
  context: WriteContext,
  joins: { group: GroupRow; user: UserRow }[],
): Promise<void> {
  const rows = joins.map(({ group, user }) => ({ groupId: group.id, userId: user.id }));
  await insertMemberships(context, rows);
  for (const { group, user } of joins) context.audit(recordOf(group, user, true));
}

/** For many at once. Gives those for whom it was not so already. */
export async function setMemberships(
  context: WriteContext,
  group: GroupRow,
  users: UserRow[],
  isMember: boolean,
): Promise<UserRow[]> {
  const { db, audit } = context;
  const isTheirs = isAmong(
    context,
    'userId',
    users.map(({ id }) => id),
  );
  const rows = await db
    .selectFrom('groupMembers')
    .select('userId')
    .where('groupId', '=', group.id)
    .where(isTheirs)
    .execute();
  const members = new Set(rows.map(({ userId }) => userId));
  const changed = users.filter(({ id }) => members.has(id) !== isMember);
  if (isMember)
    await insertMemberships(
      context,
      changed.map(({ id }) => ({ groupId: group.id, userId: id })),
    );
  else
    await db.deleteFrom('groupMembers').where('groupId', '=', group.id).where(isTheirs).execute();
  for (const user of changed) audit(recordOf(group, user, isMember));
  return changed;
}

export async function setMembership(
  { db, audit }: WriteContext,
  group: GroupRow,
  user: UserRow,
  isMember: boolean,
): Promise<boolean> {
  const changed = await (
    isMember
      ? db
          .insertInto('groupMembers')
          .values({ groupId: group.id, userId: user.id })
          .onConflict((conflict) => conflict.doNothing())
          .returning('userId')
      : db
          .deleteFrom('groupMembers')
          .where('groupId', '=', group.id)
          .where('userId', '=', user.id)
          .returning('userId')
  ).executeTakeFirst();
  if (!changed) return false;
  audit(recordOf(group, user, isMember));
  return true;
}

export const leaveAllGroups: UserHook = async ({ db }, user) => {
  await db.deleteFrom('groupMembers').where('userId', '=', user.id).execute();
};

import { sql } from 'kysely';
import { groups } from '#contract/people/groups';
import { userStatus } from '#contract/people/users';
import { id as anId, message, parseInput, refusal, z, type Refusal } from '#contract/platform/core';
import {
  addGroup,
  deleteGroup,
  editGroup,
  isInGroup,
  runsOfMembers,
  setMemberships,
  subjectOfGroup,
  type GroupRow,
} from '#service/people/groups';
import { readRoles } from '#service/people/roles';
import { caselessKey, fullName, mayManage } from '#service/people/users';
import {
  countOf,
  demand,
  giveWay,
  isAmong,
  upsert,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { raiseAlert } from '#service/sign-in/alerts';
import { listOf, partOf, textOf, urns, type Resource } from '../standard.ts';
import { locationOf, metaOf, type Call, type ResourceKind } from './kind.ts';
import type { Search } from './query.ts';
import { mayRemove, reasonsOf, unlessRefused } from './removal.ts';
import { groupSchema } from './schema.ts';
import { visiblePeople } from './user-resource.ts';
import { invalidValue, limits } from './values.ts';

declare module '#service/platform/core' {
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

/** Given some ids, only those of them who are members. */
async function membersOf(context: ReadContext, { id }: GroupRow, only?: string[]) {
  const among = (ids: string[]) =>
    visiblePeople(context)
      .select(['id', 'firstName', 'lastName', 'userName'])
      .where(isAmong(context, 'id', ids))
      .orderBy('id');
  if (only) return only.length > 0 ? among(only).where(isInGroup(context, id)).execute() : [];
  const members = [];
  for await (const ids of runsOfMembers(context, id)) members.push(...(await among(ids).execute()));
  return members;
}

/** `shown` says whether the members are, or which of them. */
async function present(context: ReadContext, group: LinkedGroup, shown: boolean | string[]) {
  const members = shown
    ? await membersOf(context, group, shown === true ? undefined : shown)
    : undefined;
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

async function pageOfGroups(context: ReadContext, { condition, skipped, count }: Search) {
  const { db } = context;
  let query = allGroups(context).orderBy('createdAt').orderBy('id');
  if (!condition)
    return {
      total: await countOf(db.selectFrom('groups')),
      page: await query.limit(count).offset(skipped).execute(),
    };

  const { id, displayName, externalId, 'members.value': member } = condition.equals;
  if (id) query = query.where('id', '=', String(id));
  if (displayName) query = query.where('nameKey', '=', caselessKey(String(displayName)));
  if (externalId) query = query.where('externalId', '=', String(externalId));
  if (member)
    query = query.where(
      'id',
      'in',
      db
        .selectFrom('groupMembers')
        .select('groupId')
        .where('userId', '=', caselessKey(String(member))),
    );

  const named = condition.reads.filter(({ name }) => name === 'members').map(({ only }) => only);
  const needed = named.every((value) => value !== undefined) ? named.map(caselessKey) : true;
  const matches: LinkedGroup[] = [];
  for (const group of await query.execute()) {
    if (condition.test(await present(context, group, needed))) matches.push(group);
    await giveWay();
  }
  return { total: matches.length, page: matches.slice(skipped, skipped + count) };
}

const memberIds = ({ members }: Resource): Set<string> =>
  new Set(listOf(members).map((member) => textOf(partOf(member).value)?.toLowerCase() ?? ''));

const unknownMember = (id: string): Refusal =>
  invalidValue('members', message('scim', 'unknownMember', { id: id.slice(0, 100) }));

interface Changes {
  /** How many members have joined or left. A new name counts as one. */
  applied: number;
  faults: Refusal[];
  /** One of the faults is the client's own, so a request that does nothing else is refused for it. */
  isRefusedAlone: boolean;
}

async function leave(
  context: WriteContext,
  group: GroupRow,
  ids: string[],
  { client }: Call,
  changes: Changes,
): Promise<void> {
  const roles = await readRoles(context);
  const members = visiblePeople(context)
    .selectAll()
    .where(isAmong(context, 'id', ids));
  const { true: leavers = [], false: above = [] } = Object.groupBy(
    await members.execute(),
    (user) => `${mayRemove(context, client, roles, user)}`,
  );
  changes.applied += (await setMemberships(context, group, leavers, false)).length;
  changes.faults.push(
    ...above.map((user) => refusal('accountAboveYours', { name: fullName(user) })),
  );
  changes.isRefusedAlone ||= above.length > 0;
}

/** The client no longer sees them, but a restore would put them back in the group. */
async function leaveWhileDeleted(
  context: WriteContext,
  group: GroupRow,
  staying: (members: Resource[]) => Set<string>,
): Promise<void> {
  const deleted = await context.db
    .selectFrom('users')
    .selectAll()
    .where('status', '=', sql.lit(userStatus.deleted))
    .where(isInGroup(context, group.id))
    .execute();
  if (deleted.length === 0) return;
  const kept = staying(deleted.map(({ id }) => ({ value: id })));
  await setMemberships(
    context,
    group,
    deleted.filter(({ id }) => !kept.has(id)),
    false,
  );
}

async function join(
  context: WriteContext,
  group: GroupRow,
  ids: string[],
  changes: Changes,
): Promise<void> {
  if (ids.length > limits.members) {
    const problem = message('fields', 'tooMany', { maximum: limits.members });
    changes.faults.push(invalidValue('members', problem));
    changes.isRefusedAlone = true;
    return;
  }
  const isNamed = isAmong(context, 'id', ids);
  const people = await visiblePeople(context).selectAll('users').where(isNamed).execute();
  const visible = new Set(people.map(({ id }) => id));
  const unknown = ids.filter((id) => !visible.has(id));
  changes.faults.push(...unknown.map(unknownMember));
  // A client goes on naming someone who was deleted here, through no fault of its own.
  const everHere = context.db.selectFrom('users').where(isAmong(context, 'id', unknown));
  changes.isRefusedAlone ||= (await countOf(everHere)) < new Set(unknown).size;

  const roles = await readRoles(context);
  const { true: joining = [], false: above = [] } = Object.groupBy(
    people,
    (user) => `${mayManage(context, roles, user)}`,
  );
  changes.faults.push(
    ...above.map((user) => refusal('accountAboveYours', { name: fullName(user) })),
  );
  const joined = await setMemberships(context, group, joining, true);
  changes.applied += joined.length;
  changes.isRefusedAlone ||= joined.length < people.length;
}

async function finish(
  context: WriteContext,
  group: GroupRow,
  { externalId }: Resource,
  { note }: Call,
  { applied, faults, isRefusedAlone }: Changes,
): Promise<void> {
  if (faults[0]) {
    if (applied === 0 && isRefusedAlone) throw faults[0];
    note(message('scim', 'leftOut', { reasons: reasonsOf(faults) }));
    await raiseAlert(context, { kind: 'groupPartLeftOut', about: group.name });
  }
  const link = { groupId: group.id, externalId: textOf(externalId), modifiedAt: context.now };
  await upsert(context.db, 'scimGroups', ['groupId'], link);
}

export const groupKind: ResourceKind = {
  name: 'Group',
  schema: groupSchema,
  events: { add: 'groupAdded', change: 'groupEdited', remove: 'groupDeleted' },

  async search(context, search) {
    const { total, page } = await pageOfGroups(context, search);
    const resources: Resource[] = [];
    for (const group of page) {
      resources.push(await present(context, group, search.shows('members')));
      await giveWay();
    }
    return { total, resources };
  },

  read: async (context, id, shows) =>
    present(context, await findLinked(context, id), shows('members')),

  async add(context, resource, call) {
    const group = await addGroup(context, parseInput(named, resource).displayName);
    const changes: Changes = { applied: 0, faults: [], isRefusedAlone: false };
    await join(context, group, [...memberIds(resource)], changes);
    await finish(context, group, resource, call, changes);
    return group.id;
  },

  async change(context, id, edit, call) {
    const group = await findLinked(context, id);
    const members = (await membersOf(context, group, call.namedMembers)).map((user) => ({
      value: user.id,
    }));
    const before = { displayName: group.name, externalId: group.externalId, members };
    const { resource: after, faults } = edit(before);
    // Only those who join or leave are touched, so an administrator who stays is in nobody's way.
    const [held, wanted] = [memberIds(before), memberIds(after)];
    const changes: Changes = { applied: 0, faults, isRefusedAlone: false };
    const rename = () => editGroup(context, group, { name: parseInput(named, after).displayName });
    const renamed = (await unlessRefused(context, faults, rename)) ?? group;
    if (call.blockedBy) faults.push(call.blockedBy);
    const [malformed] = faults;

    await leave(context, renamed, [...held.difference(wanted)], call, changes);
    await leaveWhileDeleted(context, renamed, (deleted) =>
      memberIds(edit({ ...before, members: deleted }).resource),
    );
    // With nobody to remove, a faulty request is refused whole, as the standard asks.
    if (malformed && changes.applied === 0) throw malformed;
    const joining = [...wanted.difference(held)];
    const noId = joining.find((value) => !anId.safeParse(value).success);
    if (noId !== undefined && changes.applied === 0) throw unknownMember(noId);
    if (renamed !== group) changes.applied += 1;
    if (!call.blockedBy) await join(context, renamed, joining, changes);
    await finish(context, renamed, after, call, changes);
    return undefined;
  },

  async remove(context, id, call) {
    const group = await findLinked(context, id);
    demand(context, 'groups.delete');
    const changes: Changes = { applied: 0, faults: [], isRefusedAlone: false };
    await unlessRefused(context, changes.faults, () => deleteGroup(context, group));
    const [inUse] = changes.faults;
    if (!inUse) return undefined;

    // A rule or an application names it, so the group stays. What it gave its members must not.
    const members = (await membersOf(context, group)).map((user) => user.id);
    await leave(context, group, members, call, changes);
    await raiseAlert(context, { kind: 'groupPartLeftOut', about: group.name });
    return inUse;
  },
};

import { roleIds } from '#contract/people/roles';
import { userStatus, type UserFields } from '#contract/people/users';
import { fold, holdsAll, message, refusal } from '#contract/platform/core';
import { groupsNamed, groupsOfEach, type GroupRow } from '#service/people/groups';
import { mayGrant, readRoles, roleIn, type Role, type Roles } from '#service/people/roles';
import {
  aliasesOf,
  byImport,
  caselessKey,
  deletedByName,
  detailsOf,
  fullName,
  isSamePerson,
  removalsBy,
  type UserRow,
} from '#service/people/users';
import { changesBetween, isAmong, type ReadContext } from '#service/platform/core';
import { fieldLabel, type CheckedRow } from './check-row.ts';
import { takenAwayFrom, type TakenAway } from './taken-away.ts';
import type { FileUser } from './user-rows.ts';

/** What the database holds of a run of rows, read in a few queries for all of them. */
export interface Known {
  people: Map<string | null, UserRow>;
  memberships: Awaited<ReturnType<typeof groupsOfEach>>;
  groups: Map<string, GroupRow>;
  roles: Roles;
  deleted: Map<string, UserRow[]>;
  /** The ids of those whom an import deactivated. No other inactive person is activated by one. */
  mayReturn: Set<string>;
  takenAway: Map<string | null, TakenAway>;
}

function newGroupsOf(memberships: Known['memberships'], person: UserRow, user: FileUser): string[] {
  const joined = memberships.get(person.id)?.map(({ nameKey }) => nameKey) ?? [];
  return user.groups.filter((name) => !joined.includes(caselessKey(name)));
}

export async function lookUp(context: ReadContext, rows: CheckedRow[]): Promise<Known> {
  const keys = rows.map((row) => caselessKey(row.user ? row.user.userName : (row.leaver ?? '')));
  const people = await context.db
    .selectFrom('users')
    .selectAll()
    .where(isAmong(context, 'userNameKey', keys))
    .execute();
  const inactive = people.flatMap(({ id, status }) => (status === userStatus.active ? [] : id));
  const removed = removalsBy(context, byImport).select('userId');
  const removals =
    inactive.length > 0 ? await removed.where(isAmong(context, 'userId', inactive)).execute() : [];
  const byName = new Map(people.map((person) => [person.userNameKey, person]));
  const joiners = rows.flatMap(({ user }) =>
    user?.groups.length ? (byName.get(caselessKey(user.userName))?.id ?? []) : [],
  );
  const memberships: Known['memberships'] =
    joiners.length > 0 ? await groupsOfEach(context, joiners) : new Map<string, GroupRow[]>();
  const roles = await readRoles(context);
  // The log is read only for those who would gain something.
  const gaining = rows.flatMap(({ user }) => {
    const person = user && byName.get(caselessKey(user.userName));
    if (!person) return [];
    const isNewRole = user.role && fold(user.role) !== fold(roleIn(roles, person.roleId).name);
    return isNewRole || newGroupsOf(memberships, person, user).length > 0 ? person.id : [];
  });
  return {
    ...{ roles, memberships, people: byName },
    deleted:
      people.length < keys.length
        ? await deletedByName(context, keys)
        : new Map<string, UserRow[]>(),
    mayReturn: new Set(removals.map(({ userId }) => userId)),
    takenAway: await takenAwayFrom(context, gaining),
    groups: await groupsNamed(
      context,
      rows.flatMap(({ user }) => user?.groups ?? []),
    ),
  };
}

const rowRefusal = (key: Parameters<typeof message<'imports'>>[1], details = {}): Error =>
  refusal('rowRefused', { problem: message('imports', key, details) });

function roleNamed(roles: Roles, name: string): Role {
  const role = [...roles.values()].find(
    (candidate) => candidate.kind !== 'deleted' && fold(candidate.name) === fold(name),
  );
  if (!role) throw rowRefusal('unknownRole', { role: name });
  return role;
}

function checkGroups({ actor }: ReadContext, known: Known, names: string[]): void {
  if (names.length > 0 && !actor.permissions.includes('groups.edit'))
    throw rowRefusal('mayNotChangeGroups');
  const group = names.find((name) => !known.groups.has(caselessKey(name)));
  if (group && !actor.permissions.includes('groups.add'))
    throw rowRefusal('mayNotAddGroup', { group });
}

/** The role that a newcomer gets. Throws why they cannot be added as the file has them. */
export function planNewcomer(context: ReadContext, known: Known, user: FileUser): Role {
  const deleted = known.deleted
    .get(caselessKey(user.userName))
    ?.find((one) => isSamePerson(one, user));
  if (deleted) throw refusal('notAddedAgain', { name: fullName(deleted) });
  const role = user.role ? roleNamed(known.roles, user.role) : roleIn(known.roles, roleIds.user);
  if (!mayGrant(context, role)) throw refusal('roleAboveYours', { role: role.name });
  checkGroups(context, known, user.groups);
  return role;
}

export interface Update {
  fields: Partial<UserFields>;
  /** Null leaves it as it is. */
  isActive: boolean | null;
  /** The file says active, and only a person or their source can make them so. */
  staysInactive: boolean;
  joins: string[];
  /** The role and groups that the file gives, and that were taken from them here. */
  withheld: string[];
  /** Each change in words. There are none for a person who is as the file has them. */
  notes: string[];
}

/** A file only adds and replaces. An empty cell clears nothing, and nobody leaves a group. */
export function planUpdate(
  context: ReadContext,
  known: Known,
  person: UserRow,
  user: FileUser,
): Update {
  const { firstName, lastName, email, mobile, employeeNumber, department } = user;
  const held = [person.userName, ...aliasesOf(person)].map(caselessKey);
  const newAliases = user.aliases.filter((alias) => !held.includes(caselessKey(alias)));
  const aliases = [...aliasesOf(person), ...newAliases];
  const given = Object.fromEntries(
    Object.entries({ firstName, lastName, email, mobile, employeeNumber, department }).filter(
      ([, value]) => value !== null,
    ),
  );
  const present = roleIn(known.roles, person.roleId);
  const taken = known.takenAway.get(person.id);
  const named = user.role ? roleNamed(known.roles, user.role) : present;
  const wasDemoted =
    taken?.roleNames.has(named.name) && !holdsAll(present.permissions, named.permissions);
  const role = wasDemoted ? present : named;
  const changes = changesBetween(
    { ...detailsOf(person), role: present.name },
    { ...given, aliases: aliases.join(' '), role: role.name },
  );

  const wanted = user.active === (person.status === userStatus.active) ? null : user.active;
  const staysInactive = wanted === true && !known.mayReturn.has(person.id);
  const isActive = staysInactive ? null : wanted;
  if (isActive !== null && !context.actor.permissions.includes('users.deactivate'))
    throw rowRefusal('mayNotChangeStatus');
  const { left = [], joins = [] } = Object.groupBy(
    newGroupsOf(known.memberships, person, user),
    (name) => {
      const group = known.groups.get(caselessKey(name));
      return group && taken?.groupIds.has(group.id) ? 'left' : 'joins';
    },
  );
  const withheld = wasDemoted ? [named.name, ...left] : left;
  checkGroups(context, known, joins);

  const notes = Object.entries(changes).map(([name, { before, after }]) =>
    message('imports', 'change', {
      field: fieldLabel(name),
      before: String(before || message('imports', 'none')),
      after: String(after),
    }),
  );
  if (isActive !== null) notes.push(message('imports', isActive ? 'activated' : 'deactivated'));
  if (joins.length > 0) notes.push(message('imports', 'joins', { groups: joins.join('; ') }));
  return {
    fields: { ...given, aliases, roleId: role.id },
    isActive,
    staysInactive,
    joins,
    withheld,
    notes,
  };
}

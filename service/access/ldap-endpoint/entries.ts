// What an application can find: the active people who may use it, and the groups that they are in.
import type { Expression, SqlBool } from 'kysely';
import { onlyAssigned, type ApplicationRow } from '#service/access/applications';
import { groupsOfEach, isInGroup, runsOfMembers } from '#service/people/groups';
import { fullName, peopleNotOut, type UserQuery } from '#service/people/users';
import { giveWay, isAmong, positionsIn, type ReadContext } from '#service/platform/core';
import { testsIn, type Filter } from './filter.ts';
import { keyOf, namesUnder, readName, type Entry, type Name } from './names.ts';
import {
  firstValueOf,
  groupClasses,
  groupsThatMayMatch,
  peopleWhoMayMatch,
  personClasses,
} from './narrowing.ts';

export interface Tree {
  context: ReadContext;
  application: ApplicationRow;
  /** Someone who has bound as themself sees nobody else. */
  onlyUserId: string | null;
  deniedAmong: (people: UserQuery) => Promise<Set<string>>;
  /** Whether the client wants an attribute, named in lower case, in the answer. */
  isAsked: (attribute: string) => boolean;
  isAbandoned: () => boolean;
}

export type Scope = 'base' | 'one' | 'subtree';

const batch = 500;

const withValues = (attributes: Record<string, string | string[] | null>): Entry['attributes'] =>
  Object.fromEntries(
    Object.entries(attributes)
      .map(([name, values]) => [name, [values ?? []].flat().filter(Boolean)] as const)
      .filter(([, values]) => values.length > 0),
  );

function visiblePeople({ context, application, onlyUserId }: Tree): UserQuery {
  const assigned = onlyAssigned(context, application, peopleNotOut(context));
  return onlyUserId ? assigned.where('id', '=', onlyUserId) : assigned;
}

async function visibleAmong(tree: Tree, ...conditions: Expression<SqlBool>[]) {
  const people = visiblePeople(tree).where((row) => row.and(conditions));
  const denied = await tree.deniedAmong(people);
  const rows = await people
    .select(['position', 'id', 'userName', 'firstName', 'lastName'])
    .select(['email', 'mobile', 'employeeNumber', 'department'])
    .execute();
  return rows.filter(({ id }) => !denied.has(id)).sort((a, b) => a.position - b.position);
}

type Person = Awaited<ReturnType<typeof visibleAmong>>[number];

function personEntry({ application }: Tree, user: Person, groupNames: string[]): Entry {
  const { personDn, groupDn } = namesUnder(application.applicationKey);
  return {
    dn: personDn(user.userName),
    attributes: withValues({
      objectClass: personClasses,
      uid: user.userName,
      entryUUID: user.id,
      cn: fullName(user),
      displayName: fullName(user),
      givenName: user.firstName,
      sn: user.lastName || user.userName,
      mail: user.email,
      mobile: user.mobile,
      employeeNumber: user.employeeNumber,
      departmentNumber: user.department,
      memberOf: groupNames.map(groupDn),
    }),
  };
}

async function* people(tree: Tree, filter: Filter): AsyncGenerator<Entry> {
  const { context } = tree;
  const narrowing = peopleWhoMayMatch(context, filter);
  if (!narrowing) return;
  const needsGroups =
    tree.isAsked('memberof') || testsIn(filter).some(({ name }) => name === 'memberof');
  // Unordered, since a planner would go through everyone in order rather than sort the few it finds.
  const found = narrowing === true ? visiblePeople(tree) : visiblePeople(tree).where(narrowing);
  const positions = (await positionsIn(context, found.select('position'))).sort((a, b) => a - b);
  for (let start = 0; start < positions.length && !tree.isAbandoned(); start += batch) {
    const users = await visibleAmong(
      tree,
      isAmong(context, 'position', positions.slice(start, start + batch)),
    );
    const groupsOf = needsGroups
      ? await groupsOfEach(
          context,
          users.map(({ id }) => id),
        )
      : undefined;
    for (const user of users) {
      yield personEntry(tree, user, groupsOf?.get(user.id)?.map(({ name }) => name) ?? []);
      await giveWay();
    }
  }
}

/** Undefined where the application can see none of them, and so cannot see the group. */
async function membersOf(
  tree: Tree,
  groupId: string,
  onlyNamed: string[] | undefined,
): Promise<Person[] | undefined> {
  const { context, onlyUserId } = tree;
  if (onlyUserId ?? onlyNamed?.length) {
    const names = onlyUserId ? [] : [isAmong(context, 'userNameKey', onlyNamed ?? [])];
    const named = await visibleAmong(tree, isInGroup(context, groupId), ...names);
    if (named.length > 0) return named;
    if (onlyUserId) return undefined;
  }

  const members: Person[] = [];
  for await (const ids of runsOfMembers(context, groupId, onlyNamed ? 10 : batch)) {
    members.push(...(await visibleAmong(tree, isAmong(context, 'id', ids))));
    if (tree.isAbandoned() || (onlyNamed && members.length > 0)) break;
  }
  return members.length > 0 ? members.sort((a, b) => a.position - b.position) : undefined;
}

async function* groups(tree: Tree, filter: Filter): AsyncGenerator<Entry> {
  const { context, onlyUserId } = tree;
  const narrowing = groupsThatMayMatch(context, filter);
  if (!narrowing) return;
  const { personDn, groupDn } = namesUnder(tree.application.applicationKey);
  // If the members are not to be sent, the filter needs only those that it names, or else any one.
  const tests = testsIn(filter).filter(({ name }) => name === 'member');
  const onlyNamed =
    tree.isAsked('member') || tests.some(({ kind }) => kind === 'substrings')
      ? undefined
      : tests.flatMap((test) => (test.kind === 'equal' ? firstValueOf(test.value) : []));

  let query = context.db.selectFrom('groups').select(['id', 'name', 'nameKey']);
  if (narrowing !== true) query = query.where(narrowing);
  if (onlyUserId)
    query = query.where(
      'id',
      'in',
      context.db.selectFrom('groupMembers').select('groupId').where('userId', '=', onlyUserId),
    );
  const found = (await query.execute()).sort((a, b) => (a.nameKey < b.nameKey ? -1 : 1));
  for (const { id, name } of found) {
    if (tree.isAbandoned()) return;
    const member = (await membersOf(tree, id, onlyNamed))?.map(({ userName }) =>
      personDn(userName),
    );
    if (member)
      yield {
        dn: groupDn(name),
        attributes: { objectClass: groupClasses, cn: [name], entryUUID: [id], member },
      };
    await giveWay();
  }
}

async function* from(...parts: (Entry | AsyncIterable<Entry> | false)[]): AsyncGenerator<Entry> {
  for (const part of parts) {
    if (part && 'dn' in part) yield part;
    else if (part) yield* part;
  }
}

/** Those within reach of a search, before its filter. Undefined when there is no such base. */
export async function candidates(
  tree: Tree,
  base: Name,
  scope: Scope,
  filter: Filter,
): Promise<AsyncGenerator<Entry> | undefined> {
  const { applicationKey } = tree.application;
  const { baseDn, peopleDn, groupsDn } = namesUnder(applicationKey);
  const unit = (dn: string, ou: string): Entry => ({
    dn,
    attributes: { objectClass: ['top', 'organizationalUnit'], ou: [ou] },
  });
  const [hasOwn, hasChildren] = [scope !== 'one', scope !== 'base'];

  switch (keyOf(base)) {
    case baseDn:
      return from(
        hasOwn && {
          dn: baseDn,
          attributes: { objectClass: ['top', 'organization'], o: [applicationKey] },
        },
        hasChildren && from(unit(peopleDn, 'people'), unit(groupsDn, 'groups')),
        scope === 'subtree' && from(people(tree, filter), groups(tree, filter)),
      );
    case peopleDn:
      return from(hasOwn && unit(peopleDn, 'people'), hasChildren && people(tree, filter));
    case groupsDn:
      return from(hasOwn && unit(groupsDn, 'groups'), hasChildren && groups(tree, filter));
  }

  const [[, value = ''] = [], ...parent] = base;
  const [find, name] = keyOf(parent) === peopleDn ? [people, 'uid'] : [groups, 'cn'];
  // The filter comes along, in a form that narrows nothing, so that what it reads is loaded.
  const alike = find(tree, {
    kind: 'and',
    filters: [
      { kind: 'equal', name, value },
      { kind: 'not', filter },
    ],
  });
  for await (const entry of alike)
    if (keyOf(readName(entry.dn) ?? []) === keyOf(base)) return from(hasOwn && entry);
  return undefined;
}

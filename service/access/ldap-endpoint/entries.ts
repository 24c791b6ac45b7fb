// What an application can find: the active people who may use it, and the groups that they are in.
import { onlyAssigned, type ApplicationRow } from '#service/access/applications';
import { fullName, peopleNotOut, type UserQuery, type UserRow } from '#service/people/users';
import { isAmong, type ReadContext } from '#service/platform/core';
import { demandedValues, type Filter } from './filter.ts';
import { comparable, keyOf, namesUnder, readName, type Entry, type Name } from './names.ts';

export interface Tree {
  context: ReadContext;
  application: ApplicationRow;
  /** Someone who has bound as themself sees nobody else. */
  onlyUserId: string | null;
  deniedAmong: (people: UserQuery) => Promise<Set<string>>;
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

async function withoutDenied(
  { context, deniedAmong }: Tree,
  people: UserQuery,
): Promise<UserQuery> {
  const denied = [...(await deniedAmong(people))];
  return denied.length > 0
    ? people.where((row) => row.not(isAmong(context, 'id', denied)))
    : people;
}

function personEntry({ application }: Tree, user: UserRow, groupNames: string[]): Entry {
  const { personDn, groupDn } = namesUnder(application.applicationKey);
  return {
    dn: personDn(user.userName),
    attributes: withValues({
      objectClass: ['top', 'person', 'organizationalPerson', 'inetOrgPerson'],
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

async function* people(tree: Tree, wanted: string[] | undefined): AsyncGenerator<Entry> {
  const { context } = tree;
  let query = visiblePeople(tree);
  if (wanted)
    query = query.where((row) =>
      row.or(['userNameKey', 'emailKey'].map((column) => isAmong(context, column, wanted))),
    );
  query = await withoutDenied(tree, query);
  for (let after = 0; ;) {
    const page = query.selectAll().where('position', '>', after).orderBy('position').limit(batch);
    const users = await page.execute();
    const memberships = await context.db
      .selectFrom('groupMembers')
      .innerJoin('groups', 'groups.id', 'groupMembers.groupId')
      .select(['userId', 'groups.name'])
      .where(
        isAmong(
          context,
          'userId',
          users.map(({ id }) => id),
        ),
      )
      .orderBy('groups.nameKey')
      .execute();
    const groupsOf = Map.groupBy(memberships, ({ userId }) => userId);
    for (const user of users)
      yield personEntry(tree, user, groupsOf.get(user.id)?.map(({ name }) => name) ?? []);
    if (users.length < batch) return;
    after = users.at(-1)?.position ?? 0;
    // SQLite answers at once, so a long search would otherwise hold up every sign-in.
    await new Promise(setImmediate);
  }
}

async function* groups(tree: Tree, filter: Filter, only?: string): AsyncGenerator<Entry> {
  const { db } = tree.context;
  const { personDn, groupDn } = namesUnder(tree.application.applicationKey);
  const members = demandedValues(filter, ['member'])?.map((dn) => readName(dn)?.[0]?.[1] ?? '');
  const visible = await withoutDenied(tree, visiblePeople(tree));
  const holders = members ? visible.where(isAmong(tree.context, 'userNameKey', members)) : visible;
  const joined = db
    .selectFrom('groupMembers')
    .select('groupId')
    .where('userId', 'in', holders.select('id'));
  const rows = db.selectFrom('groups').select(['id', 'name']).where('id', 'in', joined);

  for (const { id, name } of await rows.orderBy('nameKey').execute()) {
    if (only !== undefined && comparable('cn', name) !== only) continue;
    const inGroup = db.selectFrom('groupMembers').select('userId').where('groupId', '=', id);
    const listed = visible.select('userName').where('id', 'in', inGroup);
    const member = (await listed.orderBy('position').execute()).map((user) =>
      personDn(user.userName),
    );
    const attributes = {
      objectClass: ['top', 'groupOfNames'],
      cn: [name],
      entryUUID: [id],
      member,
    };
    yield { dn: groupDn(name), attributes };
    await new Promise(setImmediate);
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
  const wanted = demandedValues(filter, ['uid', 'mail']);
  const [hasOwn, hasChildren] = [scope !== 'one', scope !== 'base'];

  switch (keyOf(base)) {
    case baseDn:
      return from(
        hasOwn && {
          dn: baseDn,
          attributes: { objectClass: ['top', 'organization'], o: [applicationKey] },
        },
        hasChildren && from(unit(peopleDn, 'people'), unit(groupsDn, 'groups')),
        scope === 'subtree' && from(people(tree, wanted), !wanted && groups(tree, filter)),
      );
    case peopleDn:
      return from(hasOwn && unit(peopleDn, 'people'), hasChildren && people(tree, wanted));
    case groupsDn:
      return from(hasOwn && unit(groupsDn, 'groups'), hasChildren && groups(tree, filter));
  }

  const [[, value = ''] = [], ...parent] = base;
  const alike =
    keyOf(parent) === peopleDn ? people(tree, [value]) : groups(tree, { kind: 'unknown' }, value);
  for await (const entry of alike)
    if (keyOf(readName(entry.dn) ?? []) === keyOf(base)) return from(hasOwn && entry);
  return undefined;
}

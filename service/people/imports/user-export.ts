import { groups } from '#contract/people/groups';
import { users, userStatus, type User } from '#contract/people/users';
import { groupNamer, matchingMembers } from '#service/people/groups';
import {
  aliasesOf,
  inOrder,
  matchingUsers,
  onlyAdministrators,
  userPresenter,
  type UserExtensions,
  type UserOrder,
  type UserQuery,
} from '#service/people/users';
import { isAmong, positionsIn, type ReadContext } from '#service/platform/core';
import {
  cellsOf,
  exportable,
  type Columns,
  type Exportable,
  type Table,
} from '#service/platform/exports';
import type { SheetCell } from '#service/platform/sheets';

// These headers are the layout that the importer knows as Lanyard's own.

type Exported = User & { groups: string[] };

const statusWords: Record<number, string> = {
  [userStatus.inactive]: 'Inactive',
  [userStatus.active]: 'Active',
  [userStatus.deleted]: 'Deleted',
};

const usualColumns: Columns<Exported> = {
  'User name': (user) => user.userName,
  'First name': (user) => user.firstName,
  'Last name': (user) => user.lastName,
  Email: (user) => user.email,
  'Mobile phone': (user) => user.mobile,
  'Employee number': (user) => user.employeeNumber,
  Department: (user) => user.department,
  Role: (user) => user.roleName,
  Status: (user) => statusWords[user.status] ?? null,
  Locked: (user) => (user.lock ? 'Yes' : 'No'),
  Added: (user) => user.createdAt,
};

/** A column for each, since a group's name may hold any separator. */
function numbered(header: string, list: 'aliases' | 'groups', count: number): Columns<Exported> {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `${header} ${index + 1}`,
      (user: Exported) => user[list][index] ?? null,
    ]),
  );
}

async function mostGroupsOfOne({ db }: ReadContext): Promise<number> {
  const busiest = await db
    .selectFrom('groupMembers')
    .select((from) => from.fn.countAll<number>().as('count'))
    .groupBy('userId')
    .orderBy('count', 'desc')
    .limit(1)
    .executeTakeFirst();
  return busiest?.count ?? 0;
}

const runLength = 250;

export async function userTable(
  context: ReadContext,
  matching: UserQuery,
  order: UserOrder,
): Promise<Table> {
  // Who is in the file is settled first. Paging would skip or repeat people as others are added.
  const chosen = await positionsIn(context, inOrder(matching, order).select('position'));
  const aliased = await matching.select('aliases').where('aliases', '!=', '').execute();
  const mostAliases = aliased.reduce((most, user) => Math.max(most, aliasesOf(user).length), 0);
  const columns = {
    ...usualColumns,
    ...numbered('Alias', 'aliases', mostAliases),
    ...numbered('Group', 'groups', await mostGroupsOfOne(context)),
  };
  const [present, groupNamesOf] = [await userPresenter(context), await groupNamer(context)];

  async function* rows(): AsyncIterable<SheetCell[][]> {
    for (let start = 0; start < chosen.length; start += runLength) {
      const positions = chosen.slice(start, start + runLength);
      const run = context.db.selectFrom('users').where(isAmong(context, 'position', positions));
      const people = await inOrder(run, order).selectAll().execute();
      const joined = await groupNamesOf(people.map(({ id }) => id));
      const withGroups = people.map((person) => ({
        ...present(person),
        groups: joined.get(person.id) ?? [],
      }));
      yield cellsOf(columns, withGroups);
    }
  }
  return { columns: Object.keys(columns), total: chosen.length, rows: rows() };
}

export function userExports(extensions: UserExtensions): Exportable[] {
  return [
    exportable(users.list, 'users', async (context, filter) =>
      userTable(context, await matchingUsers(context, extensions, filter), filter),
    ),
    exportable(users.administrators, 'administrators', async (context, filter) => {
      const matching = await matchingUsers(context, extensions, filter);
      return userTable(context, await onlyAdministrators(context, matching), filter);
    }),
    exportable(groups.members, 'group-members', async (context, filter) =>
      userTable(context, (await matchingMembers(context, extensions, filter)).query, filter),
    ),
  ];
}

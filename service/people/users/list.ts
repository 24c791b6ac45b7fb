import type { SelectQueryBuilder } from 'kysely';
import { dutyPermissions } from '#contract/people/roles';
import {
  restoreDays,
  userStatus,
  type User,
  type UserFilter,
  type UserState,
} from '#contract/people/users';
import { readRoles, type RoleHolders } from '#service/people/roles';
import {
  countOf,
  days,
  matchesSearch,
  type CompanyTables,
  type ReadContext,
} from '#service/platform/core';
import type { UserExtensions } from './extensions.ts';
import { userPresenter } from './user.ts';

export type UserQuery = SelectQueryBuilder<CompanyTables, 'users', object>;

const sortColumns = { name: 'sortKey', userName: 'userNameKey', createdAt: 'createdAt' } as const;

export function presentPeople({ db }: ReadContext): UserQuery {
  return db.selectFrom('users').where('status', '!=', userStatus.deleted);
}

/** Those for whom `whyOut` has nothing to say. */
export function peopleNotOut({ db, now }: ReadContext): UserQuery {
  return db
    .selectFrom('users')
    .where('status', '=', userStatus.active)
    .where((user) => user('lockReason', 'is', null).or('lockedUntil', '<=', now));
}

export function usersInState(
  context: ReadContext,
  { enrolled }: UserExtensions,
  state: UserState | undefined,
): UserQuery {
  const { db, now } = context;
  const withStatus = (status: number): UserQuery =>
    db.selectFrom('users').where('status', '=', status);
  switch (state) {
    case undefined:
      return presentPeople(context);
    case 'active':
    case 'inactive':
      return withStatus(userStatus[state]);
    case 'notEnrolled':
      return enrolled.reduce(
        (query, holders) => query.where('id', 'not in', holders(context)),
        withStatus(userStatus.active),
      );
    case 'locked':
      return presentPeople(context).where('lockedUntil', '>', now);
    case 'deleted':
      return db.selectFrom('users').where('deletedAt', '>', now - days(restoreDays));
  }
}

export async function countInState(
  context: ReadContext,
  extensions: UserExtensions,
  state: UserState,
): Promise<number> {
  if (state !== 'notEnrolled') return countOf(usersInState(context, extensions, state));
  // Counting those who are enrolled spares a visit to every row.
  const active = usersInState(context, extensions, 'active');
  const enrolled = active.where((user) =>
    user.or(extensions.enrolled.map((holders) => user('id', 'in', holders(context)))),
  );
  return (await countOf(active)) - (await countOf(enrolled));
}

export async function matchingUsers(
  context: ReadContext,
  extensions: UserExtensions,
  { search, state, roleId }: UserFilter,
): Promise<UserQuery> {
  const query = usersInState(context, extensions, state).where(
    await matchesSearch(context, 'users', search ?? ''),
  );
  return roleId ? query.where('roleId', '=', roleId) : query;
}

export async function onlyAdministrators(
  context: ReadContext,
  query: UserQuery,
  { withDuties = false } = {},
): Promise<UserQuery> {
  const roles = [...(await readRoles(context)).values()];
  const powerful = roles.filter(({ permissions }) => permissions.length > 0).map(({ id }) => id);
  const duties = Object.entries(dutyPermissions).filter(([, held]) => held.length > 0);
  return query.where((user) =>
    user.or([
      user('roleId', 'in', powerful),
      ...(withDuties ? duties.map(([duty]) => user('duties', 'like', `%${duty}%`)) : []),
    ]),
  );
}

export type UserOrder = Pick<UserFilter, 'sort' | 'descending'>;

export function inOrder(query: UserQuery, { sort, descending }: UserOrder): UserQuery {
  const direction = descending ? 'desc' : 'asc';
  return query.orderBy(sortColumns[sort], direction).orderBy('position', direction);
}

export async function pageOfUsers(
  context: ReadContext,
  matching: UserQuery,
  { page, pageSize, ...order }: UserOrder & Pick<UserFilter, 'page' | 'pageSize'>,
): Promise<{ rows: User[]; total: number }> {
  const skipped = (page - 1) * pageSize;
  const rows = await inOrder(matching, order).selectAll().limit(pageSize).offset(skipped).execute();
  // A page that is not full is the last, which spares a second pass over the table.
  const isLast = rows.length < pageSize && (rows.length > 0 || page === 1);
  return {
    rows: rows.map(await userPresenter(context)),
    total: isLast ? skipped + rows.length : await countOf(matching),
  };
}

export const peopleByRole: RoleHolders = (context) =>
  presentPeople(context)
    .select((from) => ['roleId', from.fn.countAll<number>().as('count')])
    .groupBy('roleId')
    .execute();

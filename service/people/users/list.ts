import { sql, type Expression, type SelectQueryBuilder, type SqlBool } from 'kysely';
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
import { countPeople, headcounts, isNoneOf, isPresent, markCounter } from './counts.ts';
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
  // Written out, since a planner uses a partial index only for a value that it can see.
  const withStatus = (status: number): UserQuery =>
    db.selectFrom('users').where('status', '=', sql.lit(status));
  switch (state) {
    case undefined:
      return presentPeople(context);
    case 'active':
    case 'inactive':
      return withStatus(userStatus[state]);
    case 'notEnrolled':
      return withStatus(userStatus.active).where((user) => isNoneOf(context, user, enrolled));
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
  if (state !== 'notEnrolled')
    return (
      (await keptTotal(context, { state })) ?? countOf(usersInState(context, extensions, state))
    );
  const enrolled = await (await markCounter(context))(extensions.enrolled, 'active');
  return (await countInState(context, extensions, 'active')) - enrolled;
}

type Narrowing = Partial<Pick<UserFilter, 'search' | 'state' | 'roleId'>>;

async function keptTotal(
  context: ReadContext,
  { search, state, roleId }: Narrowing,
): Promise<number | undefined> {
  if (search || (state && state !== 'active' && state !== 'inactive')) return undefined;
  return countPeople(
    context,
    (kind) =>
      (state ? kind.status === userStatus[state] : isPresent(kind)) &&
      kind.roleId === (roleId ?? kind.roleId),
  );
}

/** How many fit a filter, where that is known without counting them. */
export function knownTotal(
  context: ReadContext,
  extensions: UserExtensions,
  filter: Narrowing,
): Promise<number | undefined> {
  return filter.state === 'notEnrolled' && !filter.search && !filter.roleId
    ? countInState(context, extensions, filter.state)
    : keptTotal(context, filter);
}

/** With more people than this, a page is found sooner by going through everyone in order than by sorting them. */
export const mostSorted = 1000;

export async function matchingUsers(
  context: ReadContext,
  extensions: UserExtensions,
  { search, state, roleId }: UserFilter,
): Promise<UserQuery> {
  let query = usersInState(context, extensions, state);
  if (search) query = query.where(await matchesSearch(context, 'users', search));
  if (!roleId) return query;
  // SQLite takes every role for a small one. The plus sign keeps it from that index.
  const isLarge =
    context.engine === 'sqlite' && ((await keptTotal(context, { roleId })) ?? 0) > mostSorted;
  return query.where(isLarge ? sql`+role_id` : 'roleId', '=', roleId);
}

export async function onlyAdministrators(
  context: ReadContext,
  query: UserQuery,
  { withDuties = false } = {},
): Promise<UserQuery> {
  const roles = [...(await readRoles(context)).values()];
  const powerful = roles.filter(({ permissions }) => permissions.length > 0).map(({ id }) => id);
  if (!withDuties) return query.where('roleId', 'in', powerful);
  const duties = Object.entries(dutyPermissions).filter(([, held]) => held.length > 0);
  const everyone = context.db.selectFrom('users').select('id');
  // An index holds those with any duty but the commonest, which gives no permission.
  const byDuty = everyone
    .where(sql<SqlBool>`duties <> 'prescriber'`)
    .where((user) => user.or(duties.map(([duty]) => user('duties', 'like', `%${duty}%`))));
  return query.where('id', 'in', everyone.where('roleId', 'in', powerful).unionAll(byDuty));
}

/** Narrows people to those who may have one of these employee numbers, given as `caselessKey` makes them. */
export function mayHaveEmployeeNumber(
  { engine }: ReadContext,
  keys: string[],
): Expression<SqlBool> {
  // The engines fold only ASCII alike, so the index has all other numbers under the empty text.
  const indexed =
    engine === 'sqlite'
      ? sql`case when length(cast(employee_number as blob)) = length(employee_number) then lower(employee_number) else '' end`
      : sql`case when octet_length(employee_number) = length(employee_number) then lower(employee_number collate "C") else '' end`;
  return sql<SqlBool>`(employee_number is not null and ${indexed} in (${sql.join(['', ...keys])}))`;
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
  total?: number,
): Promise<{ rows: User[]; total: number }> {
  const skipped = (page - 1) * pageSize;
  // With the total known, the search for a short last page ends at its last row.
  const wanted = Math.max(0, Math.min(pageSize, (total ?? Infinity) - skipped));
  const rows = await inOrder(matching, order).selectAll().limit(wanted).offset(skipped).execute();
  // A page that is not full is the last, which spares a second pass over the table.
  const isLast = rows.length < pageSize && (rows.length > 0 || page === 1);
  return {
    rows: rows.length > 0 ? rows.map(await userPresenter(context)) : [],
    total: total ?? (isLast ? skipped + rows.length : await countOf(matching)),
  };
}

export const peopleByRole: RoleHolders = async (context) =>
  (await headcounts(context)).filter(isPresent);

import {
  sql,
  type Expression,
  type Generated,
  type Selectable,
  type SqlBool,
  type UpdateObject,
} from 'kysely';
import { restoreDays, userStatus, type User } from '#contract/people/users';
import { displayName, type Settings } from '#contract/platform/companies';
import { holdsAll, refusal, type Language, type Refusal } from '#contract/platform/core';
import { readRoles, roleIn, type Roles } from '#service/people/roles';
import {
  days,
  firstRow,
  isAmong,
  isoTime,
  personLookup,
  rowsWithIds,
  type CompanyTables,
  type ReadContext,
  type Subject,
  type WriteContext,
} from '#service/platform/core';
import { permissionsHeldBy } from './duties.ts';
import { readSources } from './sources.ts';

interface UsersTable {
  position: Generated<number>;
  id: string;
  userName: string;
  /** Unique in the company, as `emailKey` is. Null gives the name up for someone else. */
  userNameKey: string | null;
  firstName: string;
  lastName: string;
  email: string | null;
  emailKey: string | null;
  mobile: string | null;
  employeeNumber: string | null;
  department: string | null;
  /** With spaces between them, which no name can hold. */
  aliases: string;
  language: Language | null;
  roleId: number;
  /** With commas between them. */
  duties: string | null;
  status: number;
  lockedUntil: number | null;
  /** Null where `lockedUntil` is only the end of the last pause in `wrongAnswers`. */
  lockReason: string | null;
  /** Null again once the person has been erased. */
  deletedAt: number | null;
  /** What a restored person's status goes back to. */
  formerStatus: number | null;
  isSample: number;
  sourceId: string | null;
  sortKey: string;
  searchText: string;
  createdAt: number;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    users: UsersTable;
  }
}

export type UserRow = Omit<Selectable<UsersTable>, 'position'>;

/** The end of a lock that has none. */
export const forGood = Date.UTC(9999, 0);

/** A file may give nothing but a user name. */
export function fullName(user: Pick<UserRow, 'firstName' | 'lastName' | 'userName'>): string {
  return `${user.firstName} ${user.lastName}`.trim() || user.userName;
}

export function shownName(user: UserRow, { nameFormat }: Settings): string {
  return displayName(user, nameFormat) || user.userName;
}

export function aliasesOf({ aliases }: Pick<UserRow, 'aliases'>): string[] {
  return aliases ? aliases.split(' ') : [];
}

export function subjectOf(
  user: Pick<UserRow, 'id' | 'firstName' | 'lastName' | 'userName'>,
): Subject {
  return { id: user.id, name: `${fullName(user)} (${user.userName})` };
}

/** User names and addresses are the same whatever their case, but accents tell them apart. */
export function caselessKey(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

/** By hand, or in part: wrong answers stop only one factor, from one kind of source. */
export function isLocked(user: UserRow, now: number): boolean {
  return user.lockedUntil !== null && user.lockedUntil > now;
}

export function isLockedByHand(user: UserRow, now: number): boolean {
  return isLocked(user, now) && user.lockReason !== null;
}

/** Why no way in is open to someone, whatever the rules say. It is the access decision's first step. */
export function whyOut(user: UserRow, now: number): 'accountInactive' | 'accountLocked' | null {
  if (user.status !== userStatus.active) return 'accountInactive';
  return isLockedByHand(user, now) ? 'accountLocked' : null;
}

export function restorableUntil({ deletedAt }: UserRow, now: number): number | null {
  const end = deletedAt === null ? 0 : deletedAt + days(restoreDays);
  return end > now ? end : null;
}

/** The condition that a row's column names one of these people. */
export function isOneOf(
  context: ReadContext,
  users: readonly Pick<UserRow, 'id'>[],
  column = 'userId',
): Expression<SqlBool> {
  const [only, other] = users;
  if (only && !other) return sql<SqlBool>`${sql.ref(column)} = ${only.id}`;
  const ids = users.map(({ id }) => id);
  return isAmong(context, column, ids);
}

export async function updateUsers(
  context: WriteContext,
  users: UserRow[],
  columns: UpdateObject<CompanyTables, 'users'>,
): Promise<void> {
  if (users.length === 0) return;
  await context.db
    .updateTable('users')
    .set(columns)
    .where(isOneOf(context, users, 'id'))
    .execute();
}

export const updateUser = (context: WriteContext, user: UserRow, columns: Partial<UserRow>) =>
  updateUsers(context, [user], columns);

export const userWithId = personLookup(
  (db, id) => db.selectFrom('users').selectAll().where('id', '=', id),
  firstRow,
);

export async function findUser(context: ReadContext, id: string): Promise<UserRow> {
  const user = await userWithId(context, id);
  if (!user) throw refusal('userNotFound');
  return user;
}

export const findUsers = (context: ReadContext, ids: string[]): Promise<UserRow[]> =>
  rowsWithIds(context, context.db.selectFrom('users').selectAll(), ids, 'userNotFound');

/** For an operation whose audience is a person. */
export function signedInUser(context: ReadContext): Promise<UserRow> {
  return findUser(context, context.actor.id ?? '');
}

export function mayManage({ actor }: ReadContext, roles: Roles, user: UserRow): boolean {
  return holdsAll(actor.permissions, permissionsHeldBy(roles, user));
}

/** Finds someone in order to change them, which nobody may do to an account that can do more. */
export async function findManagedUser(
  context: ReadContext,
  id: string,
  { evenDeleted = false } = {},
): Promise<UserRow> {
  const user = await findUser(context, id);
  context.concerns(subjectOf(user));
  await refuseIfUnmanaged(context, [user], evenDeleted);
  return user;
}

/** Has the refusal logged against the person who caused it, and not the first of a selection. */
export function refuseOver(context: ReadContext, user: UserRow, refused: Refusal): never {
  context.concerns(subjectOf(user));
  throw refused;
}

async function refuseIfUnmanaged(context: ReadContext, users: UserRow[], evenDeleted: boolean) {
  const roles = await readRoles(context);
  for (const user of users) {
    const name = fullName(user);
    if (!mayManage(context, roles, user))
      refuseOver(context, user, refusal('accountAboveYours', { name }));
    if (user.status === userStatus.deleted && !evenDeleted)
      refuseOver(context, user, refusal('userDeleted', { name }));
  }
}

/** The same for a whole selection, in its order. */
export async function findManagedUsers(
  context: ReadContext,
  { uniqueUserIdList: ids }: { uniqueUserIdList: string[] },
  { evenDeleted = false } = {},
): Promise<UserRow[]> {
  const users = await findUsers(context, ids);
  if (users[0] && !users[1]) context.concerns(subjectOf(users[0]));
  await refuseIfUnmanaged(context, users, evenDeleted);
  return users;
}

/** Returns the function that makes a row into what this caller is shown. */
export async function userPresenter(context: ReadContext): Promise<(user: UserRow) => User> {
  const [roles, sources] = [await readRoles(context), await readSources(context)];
  return (user) => ({
    ...user,
    uniqueUserId: user.id,
    fullName: fullName(user),
    roleName: roleIn(roles, user.roleId).name,
    aliases: aliasesOf(user),
    lock: isLocked(user, context.now)
      ? {
          reason: user.lockReason,
          until: user.lockedUntil === forGood ? null : isoTime(user.lockedUntil),
        }
      : null,
    restorableUntil: isoTime(restorableUntil(user, context.now)),
    isSample: user.isSample === 1,
    source: sources.get(user.sourceId) ?? null,
    canManage: mayManage(context, roles, user),
    createdAt: isoTime(user.createdAt),
  });
}

export async function presentUser(context: ReadContext, user: UserRow): Promise<User> {
  return (await userPresenter(context))(user);
}

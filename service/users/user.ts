import type { Generated, Selectable } from 'kysely';
import { holdsAll, refusal } from '../../contract/core/index.ts';
import type { User } from '../../contract/users/index.ts';
import { isoTime, type ReadContext, type Subject } from '../core/index.ts';
import { readRoles, roleIn, type Roles } from '../roles/index.ts';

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
  roleId: number;
  status: number;
  failedAttempts: number;
  lockedUntil: number | null;
  isSample: number;
  sortKey: string;
  searchText: string;
  createdAt: number;
}

declare module '../core/database/tables.ts' {
  interface CompanyTables {
    users: UsersTable;
  }
}

export type UserRow = Omit<Selectable<UsersTable>, 'position'>;

export function fullName({ firstName, lastName }: Pick<UserRow, 'firstName' | 'lastName'>): string {
  return `${firstName} ${lastName}`.trim();
}

export function subjectOf(user: UserRow): Subject {
  return { id: user.id, name: `${fullName(user)} (${user.userName})` };
}

/** User names and addresses are the same whatever their case, but accents tell them apart. */
export function caselessKey(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

export function isLocked(user: UserRow, now: number): boolean {
  return user.lockedUntil !== null && user.lockedUntil > now;
}

export async function findUser({ db }: ReadContext, id: string): Promise<UserRow> {
  const user = await db.selectFrom('users').selectAll().where('id', '=', id).executeTakeFirst();
  if (!user) throw refusal('userNotFound');
  return user;
}

export function userNamed({ db }: ReadContext, userName: string): Promise<UserRow | undefined> {
  return db
    .selectFrom('users')
    .selectAll()
    .where('userNameKey', '=', caselessKey(userName))
    .executeTakeFirst();
}

function mayManage({ actor }: ReadContext, roles: Roles, user: UserRow): boolean {
  return holdsAll(actor.permissions, roleIn(roles, user.roleId).permissions);
}

/** Finds someone in order to change them, which nobody may do to an account that can do more. */
export async function findManagedUser(context: ReadContext, id: string): Promise<UserRow> {
  const user = await findUser(context, id);
  context.concerns(subjectOf(user));
  if (!mayManage(context, await readRoles(context), user))
    throw refusal('accountAboveYours', { name: fullName(user) });
  return user;
}

/** Returns the function that makes a row into what this caller is shown. */
export async function userPresenter(context: ReadContext): Promise<(user: UserRow) => User> {
  const roles = await readRoles(context);
  return (user) => ({
    ...user,
    uniqueUserId: user.id,
    fullName: fullName(user),
    roleName: roleIn(roles, user.roleId).name,
    lockedUntil: isLocked(user, context.now) ? isoTime(user.lockedUntil) : null,
    isSample: user.isSample === 1,
    canManage: mayManage(context, roles, user),
    createdAt: isoTime(user.createdAt),
  });
}

export async function presentUser(context: ReadContext, user: UserRow): Promise<User> {
  return (await userPresenter(context))(user);
}

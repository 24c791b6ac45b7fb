import { isSupportedCountry, parsePhoneNumberFromString } from 'libphonenumber-js/min';
import { roleIds } from '#contract/people/roles';
import { userStatus, type UserFields } from '#contract/people/users';
import { fold, invalidFields, message, refusal } from '#contract/platform/core';
import { findGrantableRole, readRoles, roleIn } from '#service/people/roles';
import { readSettings } from '#service/platform/companies';
import {
  changesBetween,
  insertMany,
  orderedId,
  searchText,
  updateMany,
  type AuditEntry,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import type { UserExtensions } from './extensions.ts';
import { refuseIfLastOwner } from './guards.ts';
import { claimAliases, refuseIfTaken, releaseAliases } from './names.ts';
import { demandSeatsForRole, demandSeats } from './seats.ts';
import { refuseIfOwned } from './sources.ts';
import { caselessKey, fullName, subjectOf, updateUsers, type UserRow } from './user.ts';

type Derived = Pick<UserRow, 'userNameKey' | 'emailKey' | 'sortKey' | 'searchText'>;

export function derivedColumns(user: Omit<UserRow, keyof Derived>): Derived {
  const { userName, firstName, lastName, email, mobile, employeeNumber, aliases } = user;
  const surname = lastName.replaceAll(' ', '');
  return {
    userNameKey: caselessKey(userName),
    emailKey: email && caselessKey(email),
    sortKey: fold(fullName(user)),
    searchText: searchText([firstName, surname, userName, aliases, email, mobile, employeeNumber]),
  };
}

/** The phone must be in its stored form already. */
export function newUserRow(fields: UserFields, now: number): UserRow {
  const user = {
    id: orderedId(now),
    userName: fields.userName,
    firstName: fields.firstName,
    lastName: fields.lastName ?? '',
    email: fields.email ?? null,
    mobile: fields.mobile ?? null,
    employeeNumber: fields.employeeNumber ?? null,
    department: fields.department ?? null,
    aliases: fields.aliases?.join(' ') ?? '',
    language: null,
    roleId: fields.roleId ?? roleIds.user,
    status: userStatus.active,
    lockedUntil: null,
    lockReason: null,
    deletedAt: null,
    formerStatus: null,
    duties: null,
    isSample: 0,
    sourceId: null,
    createdAt: now,
  };
  return Object.assign(user, derivedColumns(user));
}

/** Phones are stored in E.164. One with no prefix belongs to the company's region. */
export function storedPhone(written: string, region: string): string {
  const defaultCountry = isSupportedCountry(region) ? region : undefined;
  const phone = parsePhoneNumberFromString(written, { defaultCountry, extract: false });
  if (!phone?.isPossible() || phone.ext)
    throw invalidFields({ mobile: message('fields', 'mobile') });
  return phone.number;
}

export async function withStoredPhone<Fields extends Partial<UserFields>>(
  context: ReadContext,
  fields: Fields,
): Promise<Fields> {
  if (!fields.mobile) return fields;
  return { ...fields, mobile: storedPhone(fields.mobile, (await readSettings(context)).region) };
}

/** Every newcomer is stored by this, once their names and their role have been checked. */
export async function insertUsers(
  context: WriteContext,
  newcomers: { user: UserRow; detail: AuditEntry['detail'] }[],
): Promise<void> {
  if (newcomers.length === 0) return;
  const users = newcomers.map(({ user }) => user);
  await demandSeats(context, users);
  await insertMany(context, 'users', users);
  await claimAliases(context, users);
  for (const { user, detail } of newcomers)
    context.audit({ event: 'userAdded', subject: subjectOf(user), detail });
}

export async function addUser(context: WriteContext, fields: UserFields): Promise<UserRow> {
  const user = newUserRow(await withStoredPhone(context, fields), context.now);
  const role = await findGrantableRole(context, user.roleId);
  await refuseIfTaken(context, user);
  await insertUsers(context, [{ user, detail: { role: role.name } }]);
  return user;
}

/** Says how many did not have it already. */
export async function giveRole(
  context: WriteContext,
  extensions: UserExtensions,
  given: UserRow[],
  roleId: number,
  detail: AuditEntry['detail'] = {},
): Promise<number> {
  const users = given.filter((user) => user.roleId !== roleId);
  if (users.length === 0) return 0;
  if (!context.actor.permissions.includes('administrators.manage'))
    throw refusal('forbidden', {}, 'roleId');
  const [role, roles] = [await findGrantableRole(context, roleId), await readRoles(context)];
  await refuseIfLastOwner(context, extensions, users, 'roleId');
  await demandSeatsForRole(context, users, roleId);

  await updateUsers(context, users, { roleId });
  for (const user of users) {
    const changes = { role: { before: roleIn(roles, user.roleId).name, after: role.name } };
    context.audit({ event: 'roleGiven', subject: subjectOf(user), changes, detail });
  }
  return users.length;
}

export function detailsOf(user: UserRow): Record<string, string | null> {
  const { userName, firstName, lastName, email, mobile, employeeNumber, department, aliases } =
    user;
  return { userName, firstName, lastName, email, mobile, employeeNumber, department, aliases };
}

export interface Edit {
  before: UserRow;
  after: UserRow;
  changes: NonNullable<AuditEntry['changes']>;
}

/** The phone must be in its stored form already. */
export function draftEdit(
  before: UserRow,
  { aliases, ...fields }: Partial<Omit<UserFields, 'roleId'>>,
): Edit {
  const after = { ...before, ...fields, aliases: aliases?.join(' ') ?? before.aliases };
  Object.assign(after, derivedColumns(after));
  return { before, after, changes: changesBetween(detailsOf(before), detailsOf(after)) };
}

const derived = ['userNameKey', 'emailKey', 'sortKey', 'searchText'] as const;

/** Every change of details is stored by this, once its names and its owner have been checked. */
export async function storeEdits(
  context: WriteContext,
  extensions: UserExtensions,
  drafts: Edit[],
  detail: AuditEntry['detail'],
): Promise<void> {
  const edits = drafts.filter(({ changes }) => Object.keys(changes).length > 0);
  for (const hook of extensions.beforeEdit) await hook(context, edits);
  await updateMany(
    context,
    'users',
    'id',
    edits.map(({ before, after, changes }) => {
      const fields = [...(Object.keys(changes) as 'email'[]), ...derived];
      const changed = fields.filter((field) => before[field] !== after[field]);
      return [before.id, Object.fromEntries(changed.map((field) => [field, after[field]]))];
    }),
  );
  for (const { before, after, changes } of edits) {
    if (changes.aliases) {
      await releaseAliases(context, [before]);
      await claimAliases(context, [after]);
    }
    context.audit({ event: 'userEdited', subject: subjectOf(after), changes, detail });
  }
}

/** `explain` sees what would change. It may refuse, and returns what the log says of the reason. */
export async function editUser(
  context: WriteContext,
  extensions: UserExtensions,
  before: UserRow,
  { roleId = before.roleId, ...fields }: Partial<UserFields>,
  explain: (
    changes: NonNullable<AuditEntry['changes']>,
  ) => AuditEntry['detail'] | Promise<AuditEntry['detail']>,
): Promise<UserRow> {
  const edit = draftEdit(before, await withStoredPhone(context, fields));
  const { after, changes } = edit;

  if (Object.keys(changes).length > 0) {
    await refuseIfOwned(context, before, Object.keys(changes));
    const detail = await explain(changes);
    await refuseIfTaken(context, after);
    await storeEdits(context, extensions, [edit], detail);
  }
  await giveRole(context, extensions, [after], roleId);
  return { ...after, roleId };
}

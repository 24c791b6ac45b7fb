import { isSupportedCountry, parsePhoneNumberFromString } from 'libphonenumber-js/min';
import { randomUUID } from 'node:crypto';
import { fold, invalidFields, message, refusal } from '../../contract/core/index.ts';
import { roleIds } from '../../contract/roles/index.ts';
import { userStatus, type UserFields } from '../../contract/users/index.ts';
import { readSettings } from '../companies/index.ts';
import { changesBetween, searchText, type ReadContext, type WriteContext } from '../core/index.ts';
import { findGrantableRole, readRoles, roleIn, type Roles } from '../roles/index.ts';
import { caselessKey, findManagedUser, fullName, subjectOf, type UserRow } from './user.ts';

type DerivedColumn = 'userNameKey' | 'emailKey' | 'sortKey' | 'searchText';

function withDerivedColumns(user: Omit<UserRow, DerivedColumn>): UserRow {
  const { userName, firstName, lastName, email, mobile, employeeNumber } = user;
  return {
    ...user,
    userNameKey: caselessKey(userName),
    emailKey: email && caselessKey(email),
    sortKey: fold(fullName(user)),
    searchText: searchText([
      firstName,
      lastName.replaceAll(' ', ''),
      userName,
      email,
      mobile,
      employeeNumber,
    ]),
  };
}

export function newUserRow(fields: UserFields, now: number): UserRow {
  return withDerivedColumns({
    id: randomUUID(),
    userName: fields.userName,
    firstName: fields.firstName,
    lastName: fields.lastName ?? '',
    email: fields.email ?? null,
    mobile: fields.mobile ?? null,
    employeeNumber: fields.employeeNumber ?? null,
    department: fields.department ?? null,
    roleId: fields.roleId ?? roleIds.user,
    status: userStatus.active,
    failedAttempts: 0,
    lockedUntil: null,
    isSample: 0,
    createdAt: now,
  });
}

/** Phones are stored in E.164. One with no prefix belongs to the company's region. */
async function withStoredPhone<Fields extends Partial<UserFields>>(
  context: ReadContext,
  fields: Fields,
): Promise<Fields> {
  if (!fields.mobile) return fields;
  const { region } = await readSettings(context);
  const defaultCountry = isSupportedCountry(region) ? region : undefined;
  const phone = parsePhoneNumberFromString(fields.mobile, { defaultCountry, extract: false });
  if (!phone?.isPossible() || phone.ext)
    throw invalidFields({ mobile: message('fields', 'mobile') });
  return { ...fields, mobile: phone.number };
}

async function refuseIfTaken({ db }: ReadContext, user: UserRow): Promise<void> {
  const others = db.selectFrom('users').select('id').where('id', '!=', user.id);
  if (await others.where('userNameKey', '=', user.userNameKey).executeTakeFirst()) {
    throw refusal('userNameTaken', { userName: user.userName }, 'userName');
  }
  if (user.email && (await others.where('emailKey', '=', user.emailKey).executeTakeFirst())) {
    throw refusal('emailTaken', { email: user.email }, 'email');
  }
}

async function refuseIfLastOwner({ db }: ReadContext, user: UserRow): Promise<void> {
  if (user.roleId !== roleIds.owner) return;
  const otherOwner = await db
    .selectFrom('users')
    .select('id')
    .where('roleId', '=', roleIds.owner)
    .where('status', '=', userStatus.active)
    .where('id', '!=', user.id)
    .limit(1)
    .executeTakeFirst();
  if (!otherOwner) throw refusal('lastOwner', { name: fullName(user) }, 'roleId');
}

function auditedFields(roles: Roles, user: UserRow): Record<string, string | null> {
  const { userName, firstName, lastName, email, mobile, employeeNumber, department } = user;
  return {
    userName,
    firstName,
    lastName,
    email,
    mobile,
    employeeNumber,
    department,
    role: roleIn(roles, user.roleId).name,
  };
}

export async function addUser(context: WriteContext, fields: UserFields): Promise<UserRow> {
  const user = newUserRow(await withStoredPhone(context, fields), context.now);
  const role = await findGrantableRole(context, user.roleId);
  await refuseIfTaken(context, user);

  await context.db.insertInto('users').values(user).execute();
  context.audit({ event: 'userAdded', subject: subjectOf(user), detail: { role: role.name } });
  return user;
}

export async function editUser(
  context: WriteContext,
  id: string,
  fields: Partial<UserFields>,
): Promise<UserRow> {
  const before = await findManagedUser(context, id);
  const edited = await withStoredPhone(context, fields);
  const after = withDerivedColumns({ ...before, ...edited });
  if (after.roleId !== before.roleId) {
    if (!context.actor.permissions.includes('administrators.manage'))
      throw refusal('forbidden', {}, 'roleId');
    await findGrantableRole(context, after.roleId);
    await refuseIfLastOwner(context, before);
  }
  await refuseIfTaken(context, after);

  const roles = await readRoles(context);
  const changes = changesBetween(auditedFields(roles, before), auditedFields(roles, after));
  if (Object.keys(changes).length === 0) return before;

  const { userNameKey, emailKey, sortKey } = after;
  const columns = { ...edited, userNameKey, emailKey, sortKey, searchText: after.searchText };
  await context.db.updateTable('users').set(columns).where('id', '=', id).execute();
  context.audit({ event: 'userEdited', subject: subjectOf(after), changes });
  return after;
}

import { withPrerequisites } from '#contract/people/roles';
import { fold, holdsAll, refusal, type Permission } from '#contract/platform/core';
import type { ReadContext, Subject, WriteContext } from '#service/platform/core';
import { currentRoleIn, readRoles, type Role, type Roles } from './role.ts';

interface RoleFields {
  roleName: string;
  permissions: Permission[];
}

/** Those below are kept for built-in roles that a later release may add. */
const firstCustomId = 101;

const subjectOfRole = ({ id, name }: Role): Subject => ({ id: `role-${id}`, name });

function refuseIfAbove({ actor }: ReadContext, role: Role): void {
  if (!holdsAll(actor.permissions, role.permissions))
    throw refusal('permissionsAboveYours', { role: role.name });
}

function roleFrom(context: ReadContext, roles: Roles, id: number, fields: RoleFields): Role {
  const { roleName: name } = fields;
  const role = {
    id,
    name,
    permissions: withPrerequisites(fields.permissions),
    kind: 'custom',
  } as const;
  refuseIfAbove(context, role);
  const rivals = [...roles.values()].filter((other) => other.id !== id && other.kind !== 'deleted');
  if (rivals.some((other) => fold(other.name) === fold(name)))
    throw refusal('roleNameTaken', { role: name }, 'roleName');
  return role;
}

function changeableRole(context: ReadContext, roles: Roles, roleId: number): Role {
  const role = currentRoleIn(roles, roleId);
  context.concerns(subjectOfRole(role));
  if (role.kind === 'builtIn') throw refusal('roleBuiltIn', { role: role.name });
  refuseIfAbove(context, role);
  return role;
}

export async function addRole(context: WriteContext, fields: RoleFields): Promise<Role> {
  const roles = await readRoles(context);
  const role = roleFrom(context, roles, Math.max(firstCustomId - 1, ...roles.keys()) + 1, fields);
  const { id, name, permissions } = role;
  await context.db
    .insertInto('roles')
    .values({ id, name, permissions: JSON.stringify(permissions) })
    .execute();
  context.audit({ subject: subjectOfRole(role), detail: { granted: permissions.join() } });
  return role;
}

export async function editRole(
  context: WriteContext,
  roleId: number,
  fields: RoleFields,
): Promise<Role> {
  const roles = await readRoles(context);
  const before = changeableRole(context, roles, roleId);
  const after = roleFrom(context, roles, roleId, fields);
  const onlyIn = (one: Role, other: Role): string | undefined =>
    one.permissions.filter((name) => !other.permissions.includes(name)).join() || undefined;
  const detail = { granted: onlyIn(after, before), withdrawn: onlyIn(before, after) };
  const isRenamed = after.name !== before.name;
  if (!isRenamed && !detail.granted && !detail.withdrawn) return before;

  await context.db
    .updateTable('roles')
    .set({ name: after.name, permissions: JSON.stringify(after.permissions) })
    .where('id', '=', roleId)
    .execute();
  context.audit({
    subject: subjectOfRole(after),
    detail,
    changes: isRenamed ? { name: { before: before.name, after: after.name } } : {},
  });
  return after;
}

/** The row stays, with no permissions, for the deleted people and revoked keys that still name it. */
export async function deleteRole(
  context: WriteContext,
  roleId: number,
  holders: number,
): Promise<void> {
  const role = changeableRole(context, await readRoles(context), roleId);
  if (holders > 0) throw refusal('roleInUse', { role: role.name, count: holders });
  await context.db
    .updateTable('roles')
    .set({ permissions: '[]', deletedAt: context.now })
    .where('id', '=', roleId)
    .execute();
  context.audit({ subject: subjectOfRole(role) });
}

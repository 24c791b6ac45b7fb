import {
  holdsAll,
  message,
  permissions,
  refusal,
  type Permission,
} from '../../contract/core/index.ts';
import { builtInRoles, roleIds, type BuiltInRoleId } from '../../contract/roles/index.ts';
import type { ReadContext, WriteContext } from '../core/index.ts';

declare module '../core/database/tables.ts' {
  interface CompanyTables {
    /** `name` and `permissions`, a JSON list, are null for a built-in role. */
    roles: { id: number; name: string | null; permissions: string | null };
  }
}

export interface Role {
  id: number;
  name: string;
  permissions: readonly Permission[];
}

export type Roles = ReadonlyMap<number, Role>;

export async function addBuiltInRoles({ db }: WriteContext): Promise<void> {
  await db
    .insertInto('roles')
    .values(Object.values(roleIds).map((id) => ({ id })))
    .execute();
}

export async function readRoles({ db }: ReadContext): Promise<Roles> {
  const rows = await db
    .selectFrom(['roles', 'companies'])
    .select(['roles.id', 'roles.name', 'roles.permissions', 'companies.runsInstallation'])
    .orderBy('roles.id')
    .execute();

  const roles = rows.map(({ id, name, permissions: stored, runsInstallation }): Role => {
    if (name !== null) return { id, name, permissions: JSON.parse(stored ?? '[]') as Permission[] };
    const builtIn = id as BuiltInRoleId;
    // The owners of the first company also run the installation.
    const held =
      builtIn === roleIds.owner && runsInstallation ? permissions : builtInRoles[builtIn];
    return { id, name: message('roles', `${builtIn}`), permissions: held };
  });
  return new Map(roles.map((role) => [role.id, role]));
}

export function roleIn(roles: Roles, roleId: number): Role {
  const role = roles.get(roleId);
  if (!role) throw refusal('roleNotFound', { roleId }, 'roleId');
  return role;
}

export function mayGrant({ actor }: ReadContext, role: Role): boolean {
  if (role.permissions.length === 0) return true;
  return holdsAll(actor.permissions, ['administrators.manage', ...role.permissions]);
}

export async function findGrantableRole(context: ReadContext, roleId: number): Promise<Role> {
  const role = roleIn(await readRoles(context), roleId);
  if (!mayGrant(context, role)) throw refusal('roleAboveYours', { role: role.name }, 'roleId');
  return role;
}

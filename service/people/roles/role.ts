import {
  builtInRoles,
  hostingPermissions,
  roleIds,
  type BuiltInRoleId,
} from '#contract/people/roles';
import { holdsAll, message, permissions, refusal, type Permission } from '#contract/platform/core';
import {
  lookup,
  type CompanyDb,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** `name` and `permissions`, a JSON list, are null for a built-in role. */
    roles: {
      id: number;
      name: string | null;
      permissions: string | null;
      deletedAt: number | null;
    };
  }
}

export interface Role {
  id: number;
  name: string;
  permissions: readonly Permission[];
  kind: 'builtIn' | 'custom' | 'deleted';
}

export type Roles = ReadonlyMap<number, Role>;

export async function addBuiltInRoles({ db }: WriteContext): Promise<void> {
  await db
    .insertInto('roles')
    .values(Object.values(roleIds).map((id) => ({ id })))
    .execute();
}

const storedRoles = (db: CompanyDb) =>
  db
    .selectFrom('roles')
    .innerJoin('companies', (join) => join.onTrue())
    .select(['roles.id', 'roles.name', 'roles.permissions', 'roles.deletedAt'])
    .select(['companies.runsInstallation', 'companies.mspCode'])
    .orderBy('roles.id');

export const readRoles: (context: ReadContext) => Promise<Roles> = lookup(storedRoles, (rows) => {
  const roles = rows.map(({ id, name, permissions: stored, deletedAt, ...company }): Role => {
    if (name !== null) {
      const kind = deletedAt === null ? 'custom' : 'deleted';
      return { id, name, permissions: JSON.parse(stored ?? '[]') as Permission[], kind };
    }
    const builtIn = id as BuiltInRoleId;
    // The owners of the first company also run the installation.
    const all =
      builtIn === roleIds.owner && company.runsInstallation ? permissions : builtInRoles[builtIn];
    const held = company.mspCode ? all : all.filter((one) => !hostingPermissions.includes(one));
    return { id, name: message('roles', `${builtIn}`), permissions: held, kind: 'builtIn' };
  });
  return new Map(roles.map((role) => [role.id, role]));
});

export function roleIn(roles: Roles, roleId: number): Role {
  const role = roles.get(roleId);
  if (!role) throw refusal('roleNotFound', { roleId }, 'roleId');
  return role;
}

/** As `roleIn`, for a role that is to be shown, changed or given. */
export function currentRoleIn(roles: Roles, roleId: number): Role {
  const role = roleIn(roles, roleId);
  if (role.kind === 'deleted') throw refusal('roleNotFound', { roleId }, 'roleId');
  return role;
}

export function mayGrant({ actor }: ReadContext, role: Role): boolean {
  if (role.id === roleIds.user) return true;
  return holdsAll(actor.permissions, ['administrators.manage', ...role.permissions]);
}

export async function findGrantableRole(context: ReadContext, roleId: number): Promise<Role> {
  const role = currentRoleIn(await readRoles(context), roleId);
  if (!mayGrant(context, role)) throw refusal('roleAboveYours', { role: role.name }, 'roleId');
  return role;
}

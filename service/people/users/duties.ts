import { dutyPermissions, roleIds, type Duty } from '#contract/people/roles';
import type { Permission } from '#contract/platform/core';
import { readRoles, roleIn, type Roles } from '#service/people/roles';
import type { ReadContext } from '#service/platform/core';

interface Holder {
  roleId: number;
  duties: string | null;
}

export const dutiesOf = ({ duties }: Holder): Duty[] =>
  duties ? (duties.split(',') as Duty[]) : [];

/** Those of their role, and of any duties beside it. */
export function permissionsHeldBy(roles: Roles, user: Holder): readonly Permission[] {
  const { permissions } = roleIn(roles, user.roleId);
  if (!user.duties) return permissions;
  return [...new Set([...permissions, ...dutiesOf(user).flatMap((duty) => dutyPermissions[duty])])];
}

/** Anyone with a permission is one, whatever their role is called. */
export async function isAdministrator(context: ReadContext, user: Holder): Promise<boolean> {
  if (user.roleId === roleIds.user && !user.duties) return false;
  return permissionsHeldBy(await readRoles(context), user).length > 0;
}

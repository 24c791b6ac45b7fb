import type { Permission } from '../../contract/core/index.ts';
import { dutyPermissions, type Duty } from '../../contract/roles/index.ts';
import { roleIn, type Roles } from '../roles/index.ts';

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

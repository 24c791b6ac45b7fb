import { roles } from '../../contract/roles/index.ts';
import { handle, type Handler } from '../core/index.ts';
import { mayGrant, readRoles } from './role.ts';

export const roleHandlers: Handler[] = [
  handle(roles.list, async (_, context) => {
    const rows = [...(await readRoles(context)).values()].map((role) => ({
      roleId: role.id,
      roleName: role.name,
      permissions: [...role.permissions],
      canGrant: mayGrant(context, role),
    }));
    return { rows, total: rows.length };
  }),
];

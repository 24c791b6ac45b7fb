import { menuFor, menuSections, roles, type RoleView } from '#contract/people/roles';
import { message, type OutputOf } from '#contract/platform/core';
import { readSettings } from '#service/platform/companies';
import { handle, type Handler, type ReadContext } from '#service/platform/core';
import { shortExportable, type Exportable } from '#service/platform/exports';
import { readSubscription } from '#service/platform/plans';
import { addRole, deleteRole, editRole } from './custom-roles.ts';
import { currentRoleIn, mayGrant, readRoles, type Role } from './role.ts';

/** Counts those of one kind, such as people, who hold each role. */
export type RoleHolders = (context: ReadContext) => Promise<{ roleId: number; count: number }[]>;

async function presenter(
  context: ReadContext,
  kinds: RoleHolders[],
): Promise<(role: Role) => RoleView> {
  const counts = (await Promise.all(kinds.map((holders) => holders(context)))).flat();
  return (role) => ({
    roleId: role.id,
    roleName: role.name,
    permissions: [...role.permissions],
    isBuiltIn: role.kind === 'builtIn',
    holders: counts.reduce((sum, { roleId, count }) => sum + (roleId === role.id ? count : 0), 0),
    canGrant: mayGrant(context, role),
  });
}

async function listRoles(context: ReadContext, kinds: RoleHolders[]): Promise<RoleView[]> {
  const current = [...(await readRoles(context)).values()].filter(({ kind }) => kind !== 'deleted');
  return current.map(await presenter(context, kinds));
}

type MenuRows = OutputOf<typeof roles.menu>['rows'];

function menuOf({ permissions }: Role, facts: Parameters<typeof menuFor>[1]): MenuRows {
  const bySection = Map.groupBy(menuFor(permissions, facts), ({ section }) => section);
  return [...bySection].flatMap(([section, entries]): MenuRows => {
    const parentId = section ? menuSections[section] : 0;
    const subMenu = entries.map(({ id, name, path }) => ({
      id,
      parentId,
      title: message('menu', name),
      routingUrl: path,
    }));
    return section
      ? [{ id: parentId, parentId: 0, title: message('menu', section), routingUrl: null, subMenu }]
      : subMenu.map((item) => ({ ...item, subMenu: [] }));
  });
}

export function roleHandlers(kinds: RoleHolders[]): Handler[] {
  const present = async (context: ReadContext, role: Role): Promise<RoleView> =>
    (await presenter(context, kinds))(role);

  return [
    handle(roles.list, async (_, context) => {
      const rows = await listRoles(context, kinds);
      return { rows, total: rows.length };
    }),

    handle(roles.get, async ({ roleId }, context) =>
      present(context, currentRoleIn(await readRoles(context), roleId)),
    ),

    handle(roles.add, async (fields, context) => present(context, await addRole(context, fields))),

    handle(roles.edit, async ({ roleId, ...fields }, context) =>
      present(context, await editRole(context, roleId, fields)),
    ),

    handle(roles.delete, async ({ roleIds }, context) => {
      const listed = await listRoles(context, kinds);
      for (const id of new Set(roleIds))
        await deleteRole(context, id, listed.find(({ roleId }) => roleId === id)?.holders ?? 0);
    }),

    handle(roles.menu, async ({ roleId }, context) => {
      const facts = { ...(await readSettings(context)), plan: await readSubscription(context) };
      return { rows: menuOf(currentRoleIn(await readRoles(context), roleId), facts) };
    }),
  ];
}

export function roleExport(kinds: RoleHolders[]): Exportable {
  return shortExportable(roles.list, 'roles', (context) => listRoles(context, kinds), {
    Id: (role) => role.roleId,
    Role: (role) => role.roleName,
    Kind: (role) => (role.isBuiltIn ? 'Built in' : 'Custom'),
    Holders: (role) => role.holders,
    Permissions: (role) => role.permissions.join(', '),
  });
}

import { nothing, operations, permissions, rowsOf, z, type Permission } from '../core/index.ts';

export const roleIds = {
  owner: 1,
  administrator: 2,
  applicationManager: 3,
  userManager: 4,
  helpDesk: 5,
  readOnly: 6,
  user: 7,
  epcsEnroller: 8,
  epcsPhysician: 9,
  superAdministrator: 10,
} as const;

export type BuiltInRoleId = (typeof roleIds)[keyof typeof roleIds];

const ownerPermissions = permissions.filter((permission) => permission !== 'installation.manage');

const deskPermissions: Permission[] = [
  'users.view',
  'users.add',
  'users.edit',
  'users.resetPassword',
  'badges.enrol',
  'badges.remove',
  'readers.configure',
];

/** Kept in code and not in rows, so that a release can give a built-in role a new permission. */
export const builtInRoles: Record<BuiltInRoleId, readonly Permission[]> = {
  [roleIds.owner]: ownerPermissions,
  [roleIds.administrator]: ownerPermissions.filter((permission) => permission !== 'owners.manage'),
  [roleIds.applicationManager]: ['users.view'],
  [roleIds.userManager]: deskPermissions,
  [roleIds.helpDesk]: [...deskPermissions, 'stations.view', 'audit.view'],
  [roleIds.readOnly]: ['users.view', 'stations.view', 'audit.view', 'settings.view'],
  [roleIds.user]: [],
  [roleIds.epcsEnroller]: deskPermissions,
  [roleIds.epcsPhysician]: [],
  [roleIds.superAdministrator]: permissions,
};

export const roleId = z.int().min(1).max(1_000_000);

export const roles = operations('roles', {
  list: {
    route: 'GET /api/GetRoles',
    summary: 'Every role, with its permissions and whether the caller may give it',
    access: { audience: 'member', permission: 'users.view' },
    input: nothing,
    output: rowsOf(
      z.object({
        roleId: z.int(),
        roleName: z.string(),
        permissions: z.array(z.string()),
        canGrant: z.boolean(),
      }),
    ),
  },
});

import {
  permissionEntries,
  permissions,
  type Permission,
  type PermissionEntry,
} from '#contract/platform/core';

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

/** These set owners and the installation's operators apart, so no custom role can hold them. */
export const reservedPermissions: Permission[] = ['owners.manage', 'installation.manage'];

/** These count only in a company that hosts others: an MSP, or the installation's own. */
export const hostingPermissions: Permission[] = ['accounts.switch', 'accounts.manage'];

/** What a custom role can hold in such a company. */
export const hostsCustomPermissions = permissions.filter(
  (name) => !reservedPermissions.includes(name),
);

export const customPermissions = hostsCustomPermissions.filter(
  (name) => !hostingPermissions.includes(name),
);

const namedFor = (role: NonNullable<PermissionEntry['roles']>[number]): Permission[] =>
  permissions.filter((name) => permissionEntries[name].roles?.includes(role));

/** Kept in code and not in rows, so that a release can give a built-in role a new permission. */
export const builtInRoles: Record<BuiltInRoleId, readonly Permission[]> = {
  [roleIds.owner]: [...customPermissions, 'owners.manage', ...hostingPermissions],
  [roleIds.administrator]: customPermissions,
  [roleIds.applicationManager]: namedFor('applicationManager'),
  [roleIds.userManager]: namedFor('userManager'),
  [roleIds.helpDesk]: namedFor('helpDesk'),
  [roleIds.readOnly]: [...permissions.filter((name) => name.endsWith('.view')), 'reports.export'],
  [roleIds.user]: [],
  [roleIds.epcsEnroller]: namedFor('epcsEnroller'),
  [roleIds.epcsPhysician]: [],
  [roleIds.superAdministrator]: permissions,
};

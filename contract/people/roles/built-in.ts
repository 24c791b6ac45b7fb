import { permissions, type Permission } from '#contract/platform/core';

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

const onlooker: Permission[] = ['dashboard.view', 'users.view', 'groups.view'];

const desk: Permission[] = [
  ...onlooker,
  'users.add',
  'users.edit',
  'users.resetPassword',
  'badges.enrol',
  'badges.remove',
  'tokens.view',
  'tokens.assign',
  'biometrics.view',
  'biometrics.enrol',
  'epcs.view',
  'epcs.suspend',
  'readers.configure',
];

/** Kept in code and not in rows, so that a release can give a built-in role a new permission. */
export const builtInRoles: Record<BuiltInRoleId, readonly Permission[]> = {
  [roleIds.owner]: [...customPermissions, 'owners.manage', ...hostingPermissions],
  [roleIds.administrator]: customPermissions,
  [roleIds.applicationManager]: [
    ...onlooker,
    'applications.view',
    'applications.add',
    'applications.edit',
    'applications.delete',
    'policies.view',
  ],
  [roleIds.userManager]: [
    ...desk,
    'users.delete',
    'users.deactivate',
    'users.lock',
    'users.endSessions',
    'sessions.view',
    'users.import',
    'directories.view',
    'directories.sync',
    'epcs.enrol',
    'tokens.manage',
    'security.view',
    'security.resolve',
    'groups.add',
    'groups.edit',
    'groups.delete',
    'reports.export',
  ],
  [roleIds.helpDesk]: [
    ...desk,
    'users.lock',
    'users.endSessions',
    'sessions.view',
    'security.view',
    'security.resolve',
    'stations.view',
    'devices.view',
    'devices.command',
    'audit.view',
  ],
  [roleIds.readOnly]: [...permissions.filter((name) => name.endsWith('.view')), 'reports.export'],
  [roleIds.user]: [],
  [roleIds.epcsEnroller]: [...desk, 'epcs.enrol'],
  [roleIds.epcsPhysician]: [],
  [roleIds.superAdministrator]: permissions,
};

import { permissions, type Permission } from '#contract/platform/core';

export const areaOf = (permission: Permission): string => permission.split('.')[0] ?? '';

/** What a permission's screens cannot do without, beside viewing its own area. */
const alsoNeeds: Partial<Record<Permission, Permission[]>> = {
  'dashboard.view': ['users.view'],
  'accounts.manage': ['accounts.switch'],
  'users.import': ['users.add', 'users.edit'],
  'badges.enrol': ['users.view'],
  'badges.remove': ['users.view'],
  'tokens.view': ['users.view'],
  'tokens.assign': ['users.resetPassword'],
  'biometrics.view': ['users.view'],
  'biometrics.enrol': ['users.resetPassword'],
  'epcs.view': ['users.view'],
  'epcs.enrol': ['badges.enrol', 'tokens.assign', 'biometrics.enrol', 'groups.view'],
  'epcs.manage': ['epcs.approve', 'groups.view'],
  'applications.view': ['groups.view'],
  'policies.view': ['applications.view'],
  'directories.view': ['groups.view'],
  'directories.manage': [
    'directories.sync',
    'users.add',
    'users.edit',
    'users.deactivate',
    'users.resetPassword',
    'groups.add',
    'groups.edit',
  ],
  'sessions.view': ['users.view'],
  'devices.view': ['groups.view'],
  'devices.manage': ['devices.command', 'stations.approve'],
  'security.view': ['users.view'],
  'groups.view': ['users.view'],
  'administrators.view': ['users.view'],
  'administrators.manage': ['users.edit', 'roles.view'],
  'apiKeys.add': ['administrators.manage'],
};

/** The permission itself, and all that it needs. */
function needsOf(permission: Permission): Permission[] {
  const view = permissions.filter(
    (name) => name !== permission && name === `${areaOf(permission)}.view`,
  );
  return [permission, ...[...view, ...(alsoNeeds[permission] ?? [])].flatMap(needsOf)];
}

/** The chosen permissions and all that they need, in the usual order. */
export function withPrerequisites(chosen: readonly Permission[]): Permission[] {
  const needed = chosen.flatMap(needsOf);
  return permissions.filter((name) => needed.includes(name));
}

/** What is left when one permission goes, and with it those that need it. */
export function without(chosen: readonly Permission[], dropped: Permission): Permission[] {
  return chosen.filter((name) => !needsOf(name).includes(dropped));
}

/** Everything that a role can hold, as `area.action`. */
export const permissions = [
  'dashboard.view',
  'users.view',
  'users.add',
  'users.edit',
  'users.delete',
  'users.deactivate',
  'users.lock',
  'users.resetPassword',
  'users.endSessions',
  'users.import',
  'badges.enrol',
  'badges.remove',
  'groups.view',
  'groups.add',
  'groups.edit',
  'groups.delete',
  'administrators.view',
  'administrators.manage',
  'roles.view',
  'roles.add',
  'roles.edit',
  'roles.delete',
  'apiKeys.view',
  'apiKeys.add',
  'apiKeys.delete',
  'readers.configure',
  'stations.view',
  'stations.approve',
  'audit.view',
  'reports.export',
  'settings.view',
  'settings.edit',
  'owners.manage',
  'installation.manage',
] as const;

export type Permission = (typeof permissions)[number];

export function holdsAll(held: readonly string[], needed: readonly string[]): boolean {
  return needed.every((permission) => held.includes(permission));
}

/** Everything that a role can hold, as `area.action`. */
export const permissions = [
  'users.view',
  'users.add',
  'users.edit',
  'users.resetPassword',
  'badges.enrol',
  'badges.remove',
  'readers.configure',
  'stations.view',
  'stations.approve',
  'administrators.manage',
  'audit.view',
  'settings.view',
  'settings.edit',
  'owners.manage',
  'installation.manage',
] as const;

export type Permission = (typeof permissions)[number];

export function holdsAll(held: readonly string[], needed: readonly string[]): boolean {
  return needed.every((permission) => held.includes(permission));
}

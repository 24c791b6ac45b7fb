import { permissionEntries, permissions, type Permission } from '#contract/platform/core';

export const areaOf = (permission: Permission): string => permission.split('.')[0] ?? '';

/** The permission itself, and all that it needs. */
function needsOf(permission: Permission): Permission[] {
  const view = permissions.filter(
    (name) => name !== permission && name === `${areaOf(permission)}.view`,
  );
  return [
    permission,
    ...[...view, ...(permissionEntries[permission].needs ?? [])].flatMap(needsOf),
  ];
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

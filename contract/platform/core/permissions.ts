import { inOrder, tableOf } from './catalogue.ts';
import type { PermissionEntry } from './feature.ts';

const declared = tableOf('permissions');

export type Permission = keyof typeof declared;

export const permissionEntries: Record<
  Permission,
  PermissionEntry & { needs?: readonly Permission[] }
> = declared;

/** Everything that a role can hold. */
export const permissions = inOrder(declared);

export function holdsAll(held: readonly string[], needed: readonly string[]): boolean {
  return needed.every((permission) => held.includes(permission));
}

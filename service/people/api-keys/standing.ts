import type { KeyState } from '#contract/people/api-keys';
import { userStatus } from '#contract/people/users';
import type { ErrorName, Permission } from '#contract/platform/core';
import { readRoles, roleIn, type Roles } from '#service/people/roles';
import { permissionsHeldBy, userWithId, type UserRow } from '#service/people/users';
import type { ReadContext } from '#service/platform/core';

/** The access decision, as far as a key needs it: whether its owner could sign in at all. */
export type Decide = (
  context: ReadContext,
  situation: { user: UserRow; application: null; place: null },
) => Promise<{ denial: ErrorName | null }>;

export interface KeyStanding {
  state: KeyState;
  /** Empty for a key that has stopped. */
  permissions: readonly Permission[];
  owner: UserRow | undefined;
}

/** Any other denial is one that only someone with no permission meets. */
const stateByDenial: Partial<Record<ErrorName, KeyState>> = {
  accountLocked: 'ownerLocked',
  accountInactive: 'ownerInactive',
  policyDenied: 'ownerDenied',
};

/** What a key may do now. Its calls, its jobs, its event streams and the screens all ask this. */
export async function standingOfKey(
  context: ReadContext,
  decide: Decide,
  key: { roleId: number; ownerId: string | null; revokedAt: number | null },
  knownRoles?: Roles,
): Promise<KeyStanding> {
  const owner = key.ownerId ? await userWithId(context, key.ownerId) : undefined;
  const stopped = (state: KeyState): KeyStanding => ({ state, permissions: [], owner });
  if (key.revokedAt !== null) return stopped('revoked');

  const roles = knownRoles ?? (await readRoles(context));
  const granted = roleIn(roles, key.roleId).permissions;
  if (key.ownerId === null) return { state: 'working', permissions: granted, owner };

  // A host's staff may not make keys, so an owner who is not of this company counts as gone.
  if (!owner || owner.status === userStatus.deleted) return stopped('ownerDeleted');
  const { denial } = await decide(context, { user: owner, application: null, place: null });
  if (denial) return stopped(stateByDenial[denial] ?? 'ownerDemoted');

  const held = permissionsHeldBy(roles, owner);
  const permissions = granted.filter((name) => held.includes(name));
  const isWhole = permissions.length === granted.length;
  if (held.length === 0 || (!isWhole && permissions.length === 0)) return stopped('ownerDemoted');
  return { state: isWhole ? 'working' : 'limited', permissions, owner };
}

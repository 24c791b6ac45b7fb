import type { Reaction, WriteContext } from '#service/platform/core';
import type { Marked, UserIds } from './counts.ts';
import type { UserRow } from './user.ts';

export type UserHook = (context: WriteContext, user: UserRow) => Promise<void>;

/** For up to a thousand people, so it must not make a statement for each. */
export type SelectionHook = (
  context: WriteContext,
  users: Pick<UserRow, 'id'>[],
) => Promise<unknown>;

/** Where higher features add their part. Hooks run in the transaction of the change. */
export interface UserExtensions {
  /** Those who have a factor that counts as being enrolled. */
  enrolled: Marked[];
  /** Those who need no approved station to sign in. One owner must always be among them. */
  canSignInAnywhere: UserIds;
  /** Those whose mail address is a factor, and so is changed only for a caller who is verified. */
  withProvenEmail: UserIds;
  /** While each stored row is still `before`. */
  beforeEdit: ((
    context: WriteContext,
    edits: Record<'before' | 'after', UserRow>[],
  ) => Promise<void>)[];
  /** Refuses a change that leaves no owner whom the rules would let in. */
  keepAnOwnerIn: Reaction;
  raiseAlert: (
    context: WriteContext,
    alert: { kind: 'lastOwnerKept' | 'leaverKept' | 'partLeftOut'; user: UserRow; about: string },
  ) => Promise<void>;
  /** When someone is deactivated, locked by hand or deleted. */
  endAccess: SelectionHook[];
  /** Destroys what a leaver could sign in with. */
  offboard: UserHook[];
  /** Once a deleted person can no longer be restored, after `offboard`. */
  erase: UserHook[];
}

export async function runHooks(
  hooks: UserHook[],
  context: WriteContext,
  user: UserRow,
): Promise<void> {
  for (const hook of hooks) await hook(context, user);
}

// How a directory, a SCIM client or a file deactivates people, and brings them back.
import { roleIds } from '#contract/people/roles';
import { userStatus } from '#contract/people/users';
import { isRefusal, type Refusal } from '#contract/platform/core';
import type { AuditEntry, WriteContext } from '#service/platform/core';
import type { UserExtensions } from './extensions.ts';
import { byImport, forgetRemovals, recordRemoval, recordRemovals, removerOf } from './removals.ts';
import { changeStatus } from './status.ts';
import { subjectOf, updateUser, type UserRow } from './user.ts';

export interface Remover {
  /** A source's id, or `byImport`. */
  id: string;
  name: string;
  detail?: AuditEntry['detail'];
}

/**
 * Deactivates someone whatever their role, and says whether they were active. For the last owner it
 * raises an alert and returns the refusal, which the caller must not throw: that would undo the alert.
 */
export async function deactivateLeaver(
  context: WriteContext,
  extensions: UserExtensions,
  user: UserRow,
  remover: Remover,
): Promise<boolean | Refusal> {
  if (user.status === userStatus.deleted && user.formerStatus === userStatus.active) {
    // Or restoring them would let in someone who has left meanwhile.
    await updateUser(context, user, { formerStatus: userStatus.inactive });
    await recordRemoval(context, user, remover.id);
    context.audit({ event: 'userDeactivated', subject: subjectOf(user), detail: remover.detail });
    return false;
  }
  if (user.status !== userStatus.active) {
    // Once their source has disabled them too, no file can bring them back.
    if ((await removerOf(context, user)) === byImport)
      await recordRemoval(context, user, remover.id);
    return false;
  }
  const record = { event: 'userDeactivated', subject: subjectOf(user) } as const;
  try {
    await context.tentatively(async () => {
      await changeStatus(context, extensions, [user], false, remover.detail);
      // Asked now, because at the commit its refusal would undo the other leavers too.
      await extensions.keepAnOwnerIn(context, record);
    });
  } catch (error) {
    if (!isRefusal(error, 'lastOwner') && !isRefusal(error, 'ownersLockedOut')) throw error;
    context.audit({ ...record, failure: error.failure.error, detail: remover.detail });
    await extensions.raiseAlert(context, { kind: 'lastOwnerKept', user, about: remover.name });
    return error;
  }
  await recordRemoval(context, user, remover.id);
  return true;
}

/** Whether nothing can refuse their deactivation. */
export const isPlainLeaver = ({ actor }: WriteContext, user: UserRow): boolean =>
  user.status === userStatus.active && user.roleId !== roleIds.owner && user.id !== actor.id;

/** The same for any number of those, in a few statements. */
export async function deactivatePlainLeavers(
  context: WriteContext,
  extensions: UserExtensions,
  users: UserRow[],
  { id, detail }: Omit<Remover, 'name'>,
): Promise<void> {
  if (users.length === 0) return;
  await changeStatus(context, extensions, users, false, detail);
  await forgetRemovals(context, users);
  await recordRemovals(context, users, id);
}

/** Activates someone only if this same remover deactivated them, and says whether it did. */
export async function reactivateLeaver(
  context: WriteContext,
  extensions: UserExtensions,
  user: UserRow,
  { id, detail }: Omit<Remover, 'name'>,
): Promise<boolean> {
  if ((await removerOf(context, user)) !== id) return false;
  await changeStatus(context, extensions, [user], true, detail);
  return (await forgetRemovals(context, [user])).size > 0;
}

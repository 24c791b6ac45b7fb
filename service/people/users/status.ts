import { roleIds } from '#contract/people/roles';
import { restoreDays, userStatus } from '#contract/people/users';
import { refusal } from '#contract/platform/core';
import { readRoles, roleIn } from '#service/people/roles';
import {
  days,
  eachInSteps,
  inSteps,
  type AuditEntry,
  type ReadContext,
  type ScheduledTask,
  type WriteContext,
} from '#service/platform/core';
import { runHooks, type UserExtensions } from './extensions.ts';
import { refuseIfLastOwner, refuseIfOwnAccount } from './guards.ts';
import { claimAliases, refuseIfTaken, releaseAliases } from './names.ts';
import { forgetRemoval } from './removals.ts';
import { derivedColumns } from './save-user.ts';
import { demandSeats } from './seats.ts';
import { fullName, restorableUntil, subjectOf, updateUser, type UserRow } from './user.ts';

// Each of these says whether it changed anything.

export async function endAccess(
  context: WriteContext,
  extensions: UserExtensions,
  user: UserRow,
): Promise<void> {
  refuseIfOwnAccount(context, user);
  await refuseIfLastOwner(context, extensions, user);
  await runHooks(extensions.endAccess, context, user);
}

export async function changeStatus(
  context: WriteContext,
  extensions: UserExtensions,
  user: UserRow,
  isActive: boolean,
  detail: AuditEntry['detail'] = {},
): Promise<boolean> {
  const status = isActive ? userStatus.active : userStatus.inactive;
  if (user.status === status) return false;
  if (isActive) await demandSeats(context, [{ ...user, status }]);
  else await endAccess(context, extensions, user);
  await updateUser(context, user, { status });
  context.audit({
    event: isActive ? 'userActivated' : 'userDeactivated',
    subject: subjectOf(user),
    detail,
  });
  return true;
}

/** By hand. Deactivating someone whom a source has deactivated already keeps it from bringing them back. */
export async function setActive(
  context: WriteContext,
  extensions: UserExtensions,
  user: UserRow,
  isActive: boolean,
): Promise<boolean> {
  const wasUpToSource = await forgetRemoval(context, user);
  if (await changeStatus(context, extensions, user, isActive)) return true;
  if (wasUpToSource) context.audit({ event: 'userDeactivated', subject: subjectOf(user) });
  return wasUpToSource;
}

export async function offboardUser(
  context: WriteContext,
  extensions: UserExtensions,
  user: UserRow,
): Promise<boolean> {
  await setActive(context, extensions, user, false);
  await runHooks(extensions.offboard, context, user);
  context.audit({ event: 'userOffboarded', subject: subjectOf(user) });
  return true;
}

/** Everything of theirs stays, under their id, so a newcomer with the same name inherits nothing. */
export async function deleteUser(
  context: WriteContext,
  extensions: UserExtensions,
  user: UserRow,
): Promise<boolean> {
  if (user.status === userStatus.deleted) return false;
  await endAccess(context, extensions, user);
  await forgetRemoval(context, user);
  await releaseAliases(context, user);
  await updateUser(context, user, {
    status: userStatus.deleted,
    formerStatus: user.status,
    deletedAt: context.now,
    userNameKey: null,
    emailKey: null,
  });
  context.audit({ event: 'userDeleted', subject: subjectOf(user) });
  return true;
}

export async function restoreUser(context: WriteContext, user: UserRow): Promise<boolean> {
  if (user.status !== userStatus.deleted) return false;
  if (restorableUntil(user, context.now) === null)
    throw refusal('restoreExpired', { name: fullName(user), days: restoreDays });

  const roleIsGone = roleIn(await readRoles(context), user.roleId).kind === 'deleted';
  const columns = {
    ...derivedColumns(user),
    status: user.formerStatus ?? userStatus.inactive,
    roleId: roleIsGone ? roleIds.user : user.roleId,
    formerStatus: null,
    deletedAt: null,
  };
  await refuseIfTaken(context, { ...user, ...columns });
  await demandSeats(context, [columns]);
  await updateUser(context, user, columns);
  await claimAliases(context, [user]);
  context.audit({ event: 'userRestored', subject: subjectOf(user) });
  return true;
}

/** The name stays, for the records that refer to the person. */
export function eraseLongDeleted(extensions: UserExtensions): ScheduledTask {
  const due = ({ db, now }: ReadContext) =>
    db.selectFrom('users').where('deletedAt', '<=', now - days(restoreDays));
  return inSteps(async ({ read, step }) =>
    eachInSteps(step, await due(read()).select('id').execute(), async (context, { id }) => {
      const user = await due(context).selectAll().where('id', '=', id).executeTakeFirst();
      if (!user) return;
      await runHooks([...extensions.offboard, ...extensions.erase], context, user);
      await updateUser(context, user, {
        email: null,
        mobile: null,
        employeeNumber: null,
        department: null,
        aliases: '',
        searchText: '',
        deletedAt: null,
      });
      context.audit({ event: 'userErased', subject: subjectOf(user) });
    }),
  );
}

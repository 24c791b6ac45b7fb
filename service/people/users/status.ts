import { roleIds } from '#contract/people/roles';
import { restoreDays, userStatus } from '#contract/people/users';
import { refusal } from '#contract/platform/core';
import { readRoles, roleIn } from '#service/people/roles';
import {
  days,
  eachInSteps,
  inSteps,
  updateMany,
  type AuditEntry,
  type ReadContext,
  type ScheduledTask,
  type WriteContext,
} from '#service/platform/core';
import { runHooks, type UserExtensions } from './extensions.ts';
import { refuseIfLastOwner, refuseIfOwnAccount } from './guards.ts';
import { claimAliases, nameClashes, releaseAliases } from './names.ts';
import { beginOffboarding, finishOffboarding } from './offboarding.ts';
import { forgetRemovals } from './removals.ts';
import { derivedColumns } from './save-user.ts';
import { demandSeats } from './seats.ts';
import {
  fullName,
  refuseOver,
  restorableUntil,
  subjectOf,
  updateUser,
  updateUsers,
  type UserRow,
} from './user.ts';

// Each of these takes a whole selection in a few statements, and says how many it changed.

export async function endAccess(
  context: WriteContext,
  extensions: UserExtensions,
  users: UserRow[],
): Promise<void> {
  refuseIfOwnAccount(context, ...users);
  await refuseIfLastOwner(context, extensions, users);
  for (const hook of extensions.endAccess) await hook(context, users);
}

export async function changeStatus(
  context: WriteContext,
  extensions: UserExtensions,
  given: UserRow[],
  isActive: boolean,
  detail: AuditEntry['detail'] = {},
): Promise<number> {
  const status = isActive ? userStatus.active : userStatus.inactive;
  const users = given.filter((user) => user.status !== status);
  if (users.length === 0) return 0;
  if (isActive) {
    await demandSeats(
      context,
      users.map(({ roleId }) => ({ roleId, status })),
    );
    // Or what a leaver could sign in with would work again.
    await finishOffboarding(context, extensions, users);
  } else await endAccess(context, extensions, users);
  await updateUsers(context, users, { status });
  const event = isActive ? 'userActivated' : 'userDeactivated';
  for (const user of users) context.audit({ event, subject: subjectOf(user), detail });
  return users.length;
}

/** By hand. Deactivating someone whom a source has deactivated already keeps it from bringing them back. */
export async function setActive(
  context: WriteContext,
  extensions: UserExtensions,
  users: UserRow[],
  isActive: boolean,
): Promise<number> {
  const wereUpToSource = await forgetRemovals(context, users);
  const taken = users.filter(
    ({ id, status }) => !isActive && status === userStatus.inactive && wereUpToSource.has(id),
  );
  for (const user of taken) context.audit({ event: 'userDeactivated', subject: subjectOf(user) });
  return taken.length + (await changeStatus(context, extensions, users, isActive));
}

/** They are out from here on. Destroying their factors takes longer, and follows for one at a time. */
export async function offboardUsers(
  context: WriteContext,
  extensions: UserExtensions,
  users: UserRow[],
): Promise<number> {
  await setActive(context, extensions, users, false);
  await beginOffboarding(context, users);
  for (const user of users) context.audit({ event: 'userOffboarded', subject: subjectOf(user) });
  return users.length;
}

/** Everything of theirs stays, under their id, so a newcomer with the same name inherits nothing. */
export async function deleteUsers(
  context: WriteContext,
  extensions: UserExtensions,
  given: UserRow[],
): Promise<number> {
  const users = given.filter(({ status }) => status !== userStatus.deleted);
  await endAccess(context, extensions, users);
  await forgetRemovals(context, users);
  await releaseAliases(context, users);
  await updateUsers(context, users, {
    status: userStatus.deleted,
    formerStatus: (row) => row.ref('status'),
    deletedAt: context.now,
    userNameKey: null,
    emailKey: null,
  });
  for (const user of users) context.audit({ event: 'userDeleted', subject: subjectOf(user) });
  return users.length;
}

export async function restoreUsers(context: WriteContext, given: UserRow[]): Promise<number> {
  const roles = await readRoles(context);
  const users = given
    .filter(({ status }) => status === userStatus.deleted)
    .map((user) => {
      if (restorableUntil(user, context.now) === null)
        refuseOver(
          context,
          user,
          refusal('restoreExpired', { name: fullName(user), days: restoreDays }),
        );
      return {
        ...user,
        ...derivedColumns(user),
        status: user.formerStatus ?? userStatus.inactive,
        roleId: roleIn(roles, user.roleId).kind === 'deleted' ? roleIds.user : user.roleId,
        formerStatus: null,
        deletedAt: null,
      };
    });

  const clashOf = await nameClashes(context, users, { amongThemselves: true });
  for (const user of users) {
    const clash = clashOf(user);
    if (clash) refuseOver(context, user, clash);
  }
  await demandSeats(context, users);
  await updateMany(
    context,
    'users',
    'id',
    users.map((user) => [user.id, derivedColumns(user)]),
  );
  for (const alike of Map.groupBy(users, ({ status, roleId }) => `${status} ${roleId}`).values()) {
    const { status, roleId } = alike[0] as UserRow;
    await updateUsers(context, alike, { status, roleId, formerStatus: null, deletedAt: null });
  }
  for (const user of users) context.audit({ event: 'userRestored', subject: subjectOf(user) });
  await claimAliases(context, users);
  return users.length;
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

import { lockStatus, users, userStatus, type UserState } from '#contract/people/users';
import { permissions, refusal } from '#contract/platform/core';
import { readRoles, roleIn } from '#service/people/roles';
import {
  handle,
  handleInParts,
  locksOwn,
  locksSelection,
  type Handler,
  type WriteContext,
} from '#service/platform/core';
import { permissionsHeldBy } from './duties.ts';
import type { UserExtensions } from './extensions.ts';
import { demandVerification } from './guards.ts';
import {
  countInState,
  knownTotal,
  matchingUsers,
  onlyAdministrators,
  pageOfUsers,
} from './list.ts';
import { lockUsers, unlockUsers } from './lockout.ts';
import { holdersOfNames } from './names.ts';
import { finishBeforeReturn, finishWhileCallerWaits } from './offboarding.ts';
import { addUser, editUser, giveRole } from './save-user.ts';
import { deleteUsers, offboardUsers, restoreUsers, setActive } from './status.ts';
import {
  caselessKey,
  findManagedUser,
  findManagedUsers,
  findUser,
  fullName,
  presentUser,
  refuseOver,
  type UserRow,
} from './user.ts';

function readHandlers(extensions: UserExtensions): Handler[] {
  return [
    handle(users.list, async (filter, context) =>
      pageOfUsers(
        context,
        await matchingUsers(context, extensions, filter),
        filter,
        await knownTotal(context, extensions, filter),
      ),
    ),

    handle(users.administrators, async (filter, context) => {
      const matching = await matchingUsers(context, extensions, filter);
      return pageOfUsers(context, await onlyAdministrators(context, matching), filter);
    }),

    handle(users.counts, async (_, context) => {
      const count = (state: UserState): Promise<number> => countInState(context, extensions, state);
      const [active, inactive] = [await count('active'), await count('inactive')];
      return {
        all: active + inactive,
        active,
        inactive,
        notEnrolled: await count('notEnrolled'),
        locked: await count('locked'),
        deleted: await count('deleted'),
      };
    }),

    handle(users.get, async ({ uniqueUserId }, context) =>
      presentUser(context, await findUser(context, uniqueUserId)),
    ),

    handle(users.permissions, async ({ uniqueUserId }, context) => {
      const { roleId } = await findUser(context, uniqueUserId);
      const held = roleIn(await readRoles(context), roleId).permissions;
      const rows = permissions.map((permission) => {
        const [groupName = '', propertyName = ''] = permission.split('.');
        return { groupName, propertyName, status: held.includes(permission) };
      });
      return { rows };
    }),

    handle(users.checkName, async ({ userName, uniqueUserId }, context) => {
      const [holder] = (await holdersOfNames(context, [caselessKey(userName)])).values();
      return { isAvailable: !holder || holder === uniqueUserId };
    }),
  ];
}

const change = async (
  context: WriteContext,
  selection: { uniqueUserIdList: string[] },
  apply: (found: UserRow[]) => Promise<number>,
) => ({ changed: await apply(await findManagedUsers(context, selection)) });

function writeHandlers(extensions: UserExtensions): Handler[] {
  const evenDeleted = { evenDeleted: true };
  return [
    handle(users.add, async (fields, context) =>
      presentUser(context, await addUser(context, fields)),
    ),

    handle(users.edit, async ({ uniqueUserId, verification, ...fields }, context) => {
      const user = await findManagedUser(context, uniqueUserId);
      const isEmailProven = () =>
        context.db
          .selectFrom('users')
          .select('id')
          .where('id', '=', user.id)
          .where('id', 'in', extensions.withProvenEmail(context))
          .executeTakeFirst();
      const edited = await editUser(context, extensions, user, fields, async (changes) =>
        changes.mobile || (changes.email && (await isEmailProven()))
          ? demandVerification(context, user, verification)
          : {},
      );
      return presentUser(context, edited);
    }),

    handle(
      users.chooseLanguage,
      async ({ language }, { db, actor }) => {
        await db.updateTable('users').set({ language }).where('id', '=', actor.id).execute();
      },
      locksOwn,
    ),

    handle(users.giveRole, (input, context) =>
      change(context, input, (found) => giveRole(context, extensions, found, input.roleId)),
    ),

    handleInParts(users.setStatus, async (input, call) => {
      const isActive = input.status === userStatus.active;
      if (isActive) await finishBeforeReturn(call, extensions, input.uniqueUserIdList);
      return call.runtime.write(
        call.caller,
        users.setStatus.audit,
        (context) => {
          if (isActive) context.attempts('userActivated');
          return change(context, input, (found) => setActive(context, extensions, found, isActive));
        },
        // Activating someone takes a seat.
        isActive ? undefined : locksSelection(input),
      );
    }),

    handle(
      users.setLock,
      (input, context) => {
        if (input.status === lockStatus.lock)
          return change(context, input, (found) => lockUsers(context, extensions, found, input));
        context.attempts('accountUnlocked');
        return change(context, input, (found) => unlockUsers(context, found));
      },
      locksSelection,
    ),

    handleInParts(users.offboard, async (input, call) => {
      const outcome = await call.runtime.write(
        call.caller,
        users.offboard.audit,
        (context) => change(context, input, (found) => offboardUsers(context, extensions, found)),
        locksSelection(input),
      );
      await finishWhileCallerWaits(call, extensions, input.uniqueUserIdList);
      return outcome;
    }),

    handle(users.delete, async (input, context) => {
      const [roles, found] = [
        await readRoles(context),
        await findManagedUsers(context, input, evenDeleted),
      ];
      const kept =
        !input.isDeleteAdmin && found.find((user) => permissionsHeldBy(roles, user).length > 0);
      if (kept) refuseOver(context, kept, refusal('isAdministrator', { name: fullName(kept) }));
      return { changed: await deleteUsers(context, extensions, found) };
    }),

    handle(users.restore, async (input, context) => ({
      changed: await restoreUsers(context, await findManagedUsers(context, input, evenDeleted)),
    })),
  ];
}

export function userHandlers(extensions: UserExtensions): Handler[] {
  return [...readHandlers(extensions), ...writeHandlers(extensions)];
}

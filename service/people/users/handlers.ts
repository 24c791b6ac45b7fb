import { lockStatus, users, userStatus, type UserState } from '#contract/people/users';
import { permissions, refusal } from '#contract/platform/core';
import { readRoles, roleIn } from '#service/people/roles';
import { handle, type Handler } from '#service/platform/core';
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
import { lockUser, unlockUser } from './lockout.ts';
import { holdersOfNames } from './names.ts';
import { addUser, editUser, giveRole } from './save-user.ts';
import { deleteUser, offboardUser, restoreUser, setActive } from './status.ts';
import {
  caselessKey,
  changeEach,
  findManagedUser,
  findUser,
  fullName,
  presentUser,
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

    handle(users.chooseLanguage, async ({ language }, { db, actor }) => {
      await db.updateTable('users').set({ language }).where('id', '=', actor.id).execute();
    }),

    handle(users.giveRole, (input, context) =>
      changeEach(context, input, (user) => giveRole(context, extensions, user, input.roleId)),
    ),

    handle(users.setStatus, (input, context) => {
      const isActive = input.status === userStatus.active;
      if (isActive) context.attempts('userActivated');
      return changeEach(context, input, (user) => setActive(context, extensions, user, isActive));
    }),

    handle(users.setLock, (input, context) => {
      if (input.status === lockStatus.lock)
        return changeEach(context, input, (user) => lockUser(context, extensions, user, input));
      context.attempts('accountUnlocked');
      return changeEach(context, input, (user) => unlockUser(context, user));
    }),

    handle(users.offboard, (input, context) =>
      changeEach(context, input, (user) => offboardUser(context, extensions, user)),
    ),

    handle(users.delete, async (input, context) => {
      const roles = await readRoles(context);
      return changeEach(
        context,
        input,
        (user) => {
          if (!input.isDeleteAdmin && permissionsHeldBy(roles, user).length > 0)
            throw refusal('isAdministrator', { name: fullName(user) });
          return deleteUser(context, extensions, user);
        },
        evenDeleted,
      );
    }),

    handle(users.restore, (input, context) =>
      changeEach(context, input, (user) => restoreUser(context, user), evenDeleted),
    ),
  ];
}

export function userHandlers(extensions: UserExtensions): Handler[] {
  return [...readHandlers(extensions), ...writeHandlers(extensions)];
}

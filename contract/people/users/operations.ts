import { roleId } from '#contract/people/roles';
import { language } from '#contract/platform/companies';
import { id, ids, line, operations, paging, rowsOf, time, z } from '#contract/platform/core';
import { callerVerification, oneUser, userFields, userName, userSchema } from './user.ts';

export const userSortKeys = ['name', 'userName', 'createdAt'] as const;

/** `notEnrolled` is an active person with no way to sign in beyond a password or PIN. */
export const userState = z.enum(['active', 'notEnrolled', 'locked', 'inactive', 'deleted']);

export type UserState = z.infer<typeof userState>;

export const userFilter = z.strictObject({
  search: line(254).nullish(),
  /** Without one, everybody but the deleted. */
  state: userState.optional(),
  roleId: roleId.optional(),
  sort: z.enum(userSortKeys).default('name'),
  descending: z.boolean().default(false),
  ...paging,
});

export type UserFilter = z.output<typeof userFilter>;

export const selection = z.strictObject({ uniqueUserIdList: ids });

/** How many of a selection were not so already. One refusal leaves all of them unchanged. */
export const changedCount = z.object({ changed: z.int() });

export const lockStatus = { unlock: 0, lock: 2 } as const;

export const users = operations('users', {
  list: {
    route: 'POST /api/GetUsers',
    summary:
      'Search people by any part of a name, user name, alias, address, phone or employee number',
    access: { audience: 'member', permission: 'users.view' },
    input: userFilter,
    output: rowsOf(userSchema),
  },
  administrators: {
    route: 'POST /api/GetAdminUsers',
    summary: 'The same, among those whose role holds any permission',
    access: { audience: 'member', permission: 'administrators.view' },
    input: userFilter,
    output: rowsOf(userSchema),
  },
  counts: {
    route: 'GET /api/GetUserCountData',
    summary: 'How many people there are in each state',
    access: { audience: 'member', permission: 'users.view' },
    output: z.record(z.enum(['all', ...userState.options]), z.int()),
  },
  get: {
    route: 'GET /api/GetUserByIdForEdit/{uniqueUserId}',
    summary: 'One person',
    access: { audience: 'member', permission: 'users.view' },
    input: oneUser,
    output: userSchema,
  },
  permissions: {
    route: 'GET /api/Admin/GetMenuPermission/{uniqueUserId}',
    summary: "Every area and action, and whether a person's role holds it",
    access: { audience: 'member', permission: 'administrators.view' },
    input: oneUser,
    output: z.object({
      rows: z.array(
        z.object({ groupName: z.string(), propertyName: z.string(), status: z.boolean() }),
      ),
    }),
  },
  checkName: {
    route: 'POST /api/CheckUserName',
    summary: 'Whether a name is free as a user name or an alias, for a newcomer or for one person',
    access: { audience: 'member', permission: 'users.view' },
    input: z.strictObject({ userName, uniqueUserId: id.optional() }),
    output: z.object({ isAvailable: z.boolean() }),
  },
  add: {
    route: 'POST /api/AddUser',
    summary: 'Add a person',
    access: { audience: 'member', permission: 'users.add' },
    audit: 'userAdded',
    input: userFields,
    output: userSchema,
  },
  edit: {
    route: 'POST /api/ManageUser',
    summary: "Change a person. What is left out stays. Another person's phone needs `verification`",
    access: { audience: 'member', permission: 'users.edit' },
    audit: 'userEdited',
    input: userFields
      .partial()
      .extend({ ...oneUser.shape, verification: callerVerification.optional() }),
    output: userSchema,
  },
  giveRole: {
    route: 'POST /api/AddAdministrators',
    summary: 'Give a role to people. Role 7 makes them ordinary users again',
    access: { audience: 'member', permission: 'administrators.manage' },
    audit: 'roleGiven',
    input: selection.extend({ roleId }),
    output: changedCount,
  },
  setStatus: {
    route: 'POST /api/UpdateuserStatus',
    summary: 'Activate people (1), or deactivate them (0), which also ends their sessions',
    access: { audience: 'member', permission: 'users.deactivate' },
    audit: 'userDeactivated',
    input: selection.extend({ status: z.literal([0, 1]) }),
    output: changedCount,
  },
  setLock: {
    route: 'POST /api/Lockuser',
    summary: 'Lock people (2) for a reason, until a time or for good, or unlock them (0)',
    access: { audience: 'member', permission: 'users.lock' },
    audit: 'accountLocked',
    input: selection.extend({
      status: z.literal([lockStatus.unlock, lockStatus.lock]),
      reason: line(200).optional(),
      until: time.optional(),
    }),
    output: changedCount,
  },
  delete: {
    route: 'POST /api/deleteuser',
    summary: 'Delete people. Their names are free at once, and they can be restored for 30 days',
    access: { audience: 'member', permission: 'users.delete' },
    audit: 'userDeleted',
    input: selection.extend({
      /** False refuses a selection that holds an administrator. */
      isDeleteAdmin: z.boolean().default(true),
    }),
    output: changedCount,
  },
  restore: {
    route: 'POST /api/RestoreUsers',
    summary: 'Bring deleted people back as they were',
    access: { audience: 'member', permission: 'users.delete' },
    audit: 'userRestored',
    input: selection,
    output: changedCount,
  },
  offboard: {
    route: 'POST /api/OffboardUsers',
    summary: 'Deactivate people, and end their sessions, badges and every other factor',
    access: { audience: 'member', permission: 'users.deactivate' },
    audit: 'userOffboarded',
    input: selection,
    output: changedCount,
  },
  chooseLanguage: {
    route: 'POST /api/SaveMyLanguage',
    summary: "Store the signed-in person's language",
    access: { audience: 'person' },
    isUnloggedWrite: true,
    bridge: 'mainOnly',
    input: z.strictObject({ language }),
  },
});

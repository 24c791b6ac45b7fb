import { clearable, id, line, message, operations, paging, rowsOf, z } from '../core/index.ts';
import { roleId } from '../roles/index.ts';

export const userStatus = { inactive: 0, active: 1, deleted: 2 } as const;

export const userName = line(128).min(1).regex(/^\S*$/, message('fields', 'userName'));

export const email = line(254)
  .min(1)
  .regex(
    /^[^\s@<>(),;:"\\]{1,64}@([\p{L}\p{N}][\p{L}\p{N}-]*\.)+\p{L}[\p{L}\p{N}-]+$/u,
    message('fields', 'email'),
  );

const userFields = z.strictObject({
  userName,
  firstName: line(100).min(1),
  /** Some people have one name. */
  lastName: line(100).optional(),
  email: clearable(email),
  mobile: clearable(line(40)),
  employeeNumber: clearable(line(64)),
  department: clearable(line(100)),
  roleId: roleId.optional(),
});

export type UserFields = z.output<typeof userFields>;

export const userSchema = z.object({
  uniqueUserId: z.string(),
  userName: z.string(),
  firstName: z.string(),
  lastName: z.string(),
  fullName: z.string(),
  email: z.string().nullable(),
  mobile: z.string().nullable(),
  employeeNumber: z.string().nullable(),
  department: z.string().nullable(),
  roleId: z.int(),
  roleName: z.string(),
  status: z.int(),
  lockedUntil: z.string().nullable(),
  isSample: z.boolean(),
  /** False when the person holds permissions that the caller lacks. */
  canManage: z.boolean(),
  createdAt: z.string(),
});

export type User = z.infer<typeof userSchema>;

export const oneUser = z.strictObject({ uniqueUserId: id });

export const userSortKeys = ['name', 'userName', 'createdAt'] as const;

export const users = operations('users', {
  list: {
    route: 'POST /api/GetUsers',
    summary: 'Search people by any part of a name, user name, address, phone or employee number',
    access: { audience: 'member', permission: 'users.view' },
    input: z.strictObject({
      search: line(254).nullish(),
      sort: z.enum(userSortKeys).default('name'),
      descending: z.boolean().default(false),
      ...paging,
    }),
    output: rowsOf(userSchema),
  },
  get: {
    route: 'GET /api/GetUserByIdForEdit/{uniqueUserId}',
    summary: 'One person',
    access: { audience: 'member', permission: 'users.view' },
    input: oneUser,
    output: userSchema,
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
    summary: 'Change a person. Fields that are left out stay as they are',
    access: { audience: 'member', permission: 'users.edit' },
    audit: 'userEdited',
    input: userFields.partial().extend(oneUser.shape),
    output: userSchema,
  },
});

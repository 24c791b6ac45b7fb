import { line, message, operations, pathNumber, rowsOf, z } from '#contract/platform/core';
import { hostsCustomPermissions } from './built-in.ts';

export const roleId = z.int().min(1).max(1_000_000);

export const roleSchema = z.object({
  roleId: z.int(),
  roleName: z.string(),
  permissions: z.array(z.string()),
  isBuiltIn: z.boolean(),
  /** The people and API keys that have it. */
  holders: z.int(),
  canGrant: z.boolean(),
});

export type RoleView = z.infer<typeof roleSchema>;

const roleFields = {
  roleName: line(60).min(1),
  permissions: z
    .array(z.enum(hostsCustomPermissions))
    .min(1, message('fields', 'noPermissions'))
    .max(200),
};

const menuItem = z.object({
  id: z.int(),
  parentId: z.int(),
  title: z.string(),
  routingUrl: z.string().nullable(),
});

export const roles = operations('roles', {
  list: {
    route: 'GET /api/GetRoles',
    summary: 'Every role, with its permissions and whether the caller may give it',
    access: { audience: 'member', permission: 'roles.view' },
    output: rowsOf(roleSchema),
  },
  get: {
    route: 'POST /api/GetRoleDetails',
    summary: 'One role',
    access: { audience: 'member', permission: 'roles.view' },
    input: z.strictObject({ roleId }),
    output: roleSchema,
  },
  add: {
    route: 'POST /api/AddRole',
    summary: 'Add a custom role. It also gets whatever its permissions need',
    access: { audience: 'member', permission: 'roles.add' },
    audit: 'roleAdded',
    input: z.strictObject(roleFields),
    output: roleSchema,
  },
  edit: {
    route: 'POST /api/UpdateRole',
    summary: 'Change a custom role, at once for all who hold it',
    access: { audience: 'member', permission: 'roles.edit' },
    audit: 'roleEdited',
    input: z.strictObject({ roleId, ...roleFields }),
    output: roleSchema,
  },
  delete: {
    route: 'POST /api/DeleteRoles',
    summary: 'Delete custom roles that nobody holds',
    access: { audience: 'member', permission: 'roles.delete' },
    audit: 'roleDeleted',
    input: z.strictObject({ roleIds: z.array(roleId).min(1).max(100) }),
  },
  menu: {
    route: 'GET /api/GetRoleBasedMenuItems/{roleId}',
    summary: 'The side menu that a role sees',
    access: { audience: 'member', permission: 'roles.view' },
    input: z.strictObject({ roleId: pathNumber }),
    output: z.object({ rows: z.array(menuItem.extend({ subMenu: z.array(menuItem) })) }),
  },
});

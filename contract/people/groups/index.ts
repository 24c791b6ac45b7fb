import { changedCount, oneUser, selection, userFilter, userSchema } from '#contract/people/users';
import { clearable, id, ids, line, operations, paging, rowsOf, z } from '#contract/platform/core';

export const groupName = line(128).min(1);

export const groupSchema = z.object({
  groupId: z.string(),
  groupName: z.string(),
  description: z.string().nullable(),
  members: z.int(),
  createdAt: z.string(),
});

export type Group = z.infer<typeof groupSchema>;

export const groupSortKeys = ['name', 'members', 'createdAt'] as const;

const oneGroup = z.strictObject({ groupId: id });
const groupFields = z.strictObject({ groupName, description: clearable(line(300)) });

export const groups = operations('groups', {
  list: {
    route: 'POST /api/GetGroups',
    summary: 'Search groups by name and description',
    access: { audience: 'member', permission: 'groups.view' },
    input: z.strictObject({
      search: line(254).nullish(),
      sort: z.enum(groupSortKeys).default('name'),
      descending: z.boolean().default(false),
      ...paging,
    }),
    output: rowsOf(groupSchema),
  },
  get: {
    route: 'GET /api/GetGroup/{groupId}',
    summary: 'One group',
    access: { audience: 'member', permission: 'groups.view' },
    input: oneGroup,
    output: groupSchema,
  },
  members: {
    route: 'POST /api/GetGroupUsers',
    summary: 'Search the people in a group',
    access: { audience: 'member', permission: 'groups.view' },
    input: userFilter.extend(oneGroup.shape),
    output: rowsOf(userSchema),
  },
  ofUser: {
    route: 'GET /api/GetUserGroups/{uniqueUserId}',
    summary: 'The groups that a person is in',
    access: { audience: 'member', permission: 'groups.view' },
    input: oneUser,
    output: z.object({ rows: z.array(groupSchema.pick({ groupId: true, groupName: true })) }),
  },
  add: {
    route: 'POST /api/Groups/SaveGroupUsers',
    summary: 'Add a group, with its first members',
    access: { audience: 'member', permission: 'groups.add' },
    audit: 'groupAdded',
    input: groupFields.extend({ uniqueUserIdList: z.array(id).max(1000).default([]) }),
    output: groupSchema,
  },
  edit: {
    route: 'POST /api/UpdateGroup',
    summary: "Change a group's name or description",
    access: { audience: 'member', permission: 'groups.edit' },
    audit: 'groupEdited',
    input: groupFields.partial().extend(oneGroup.shape),
    output: groupSchema,
  },
  addMembers: {
    route: 'POST /api/AddUserGroupMap',
    summary: 'Put people in a group',
    access: { audience: 'member', permission: 'groups.edit' },
    audit: 'groupJoined',
    input: selection.extend(oneGroup.shape),
    output: changedCount,
  },
  removeMembers: {
    route: 'POST /api/DeleteUserGroupMap',
    summary: 'Take people out of a group',
    access: { audience: 'member', permission: 'groups.edit' },
    audit: 'groupLeft',
    input: selection.extend(oneGroup.shape),
    output: changedCount,
  },
  delete: {
    route: 'POST /api/deleteGroup',
    summary: 'Delete groups. Their members are not otherwise changed',
    access: { audience: 'member', permission: 'groups.delete' },
    audit: 'groupDeleted',
    input: z.strictObject({ groupIds: ids }),
    output: changedCount,
  },
});

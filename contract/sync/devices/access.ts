import { badgeIdSchema } from '#contract/methods/badges';
import {
  id,
  ids,
  line,
  operations,
  paging,
  period,
  periodInOrder,
  rowsOf,
  z,
} from '#contract/platform/core';
import { deviceUserSchema, toManageDevices, toViewDevices } from './device.ts';
import { stationMessageSchema } from './messages.ts';

export const mostWorkstationGroups = 1000;
export const mostAccessRules = 200;

const workstationGroupSchema = z.object({
  workstationGroupId: z.string(),
  groupName: z.string(),
  workstations: z.int(),
  /** The names of the rules that cover it. With none, anyone may sign in there. */
  rules: z.array(z.string()),
});

export type WorkstationGroup = z.infer<typeof workstationGroupSchema>;

const namedList = z.array(z.object({ id: z.string(), name: z.string() }));

const accessRuleSchema = z.object({
  accessRuleId: z.string(),
  name: z.string(),
  /** Of people. Empty for everyone. */
  groups: namedList,
  workstationGroups: namedList,
  tapSignsOut: z.boolean(),
});

export type AccessRule = z.infer<typeof accessRuleSchema>;

export const desktopAccess = operations('desktopAccess', {
  groups: {
    route: 'GET /api/getCompanyWorkstationGroups',
    summary: 'Every workstation group',
    access: toViewDevices,
    output: z.object({ rows: z.array(workstationGroupSchema) }),
  },
  saveGroup: {
    route: 'POST /api/SaveWorkstationGroup',
    summary: 'Add a workstation group, or rename the one that is named',
    access: toManageDevices,
    audit: 'workstationGroupSaved',
    input: z.strictObject({ workstationGroupId: id.optional(), groupName: line(100).min(1) }),
    output: z.object({ workstationGroupId: z.string() }),
  },
  deleteGroup: {
    route: 'POST /api/DeleteWorkstationGroup',
    summary: 'Delete a workstation group that no rule names. Its workstations stay',
    access: toManageDevices,
    audit: 'workstationGroupDeleted',
    input: z.strictObject({ workstationGroupId: id }),
  },
  rules: {
    route: 'GET /api/GetDAM',
    summary: 'Every desktop access rule',
    access: toViewDevices,
    output: z.object({ rows: z.array(accessRuleSchema) }),
  },
  saveRule: {
    route: 'POST /api/ManageDAM',
    summary: 'Add or replace a rule: which groups may sign in at which workstation groups',
    access: toManageDevices,
    audit: 'accessRuleSaved',
    planFeature: 'desktopAccess',
    input: z.strictObject({
      accessRuleId: id.optional(),
      name: line(100).min(1),
      /** Empty for everyone. */
      groupIds: z.array(id).max(100),
      workstationGroupIds: ids,
      tapSignsOut: z.boolean().default(true),
    }),
    output: z.object({ accessRuleId: z.string() }),
  },
  deleteRule: {
    route: 'POST /api/DeleteDAM',
    summary: 'Delete a desktop access rule',
    access: toManageDevices,
    audit: 'accessRuleDeleted',
    input: z.strictObject({ accessRuleId: id }),
  },
});

/** What a signed-in person asks about the workstation that they are at. Its key signs each call. */
export const workstation = operations('workstation', {
  here: {
    route: 'POST /api/GetThisWorkstation',
    summary: 'What a tap does at this station, and the messages that wait at it',
    access: { audience: 'person' },
    isPolled: true,
    output: z.object({
      tapSignsOut: z.boolean(),
      isAutoLogin: z.boolean(),
      messages: z.array(stationMessageSchema),
    }),
  },
  tapOut: {
    route: 'POST /api/TapOut',
    summary: "End this session, if the badge is its person's own",
    access: { audience: 'person' },
    audit: 'tappedOut',
    input: badgeIdSchema,
    output: z.object({ isSignedOut: z.boolean(), isKnown: z.boolean() }),
  },
  isOwnBadge: {
    route: 'POST /api/IsOwnBadge',
    summary: "Whether a badge that was tapped at the lock screen is this session's person's",
    access: { audience: 'person' },
    bridge: 'always',
    // A passer-by's tap must not keep a locked session alive.
    isPolled: true,
    input: badgeIdSchema,
    output: z.object({ isOwn: z.boolean() }),
  },
});

const visitSchema = deviceUserSchema.extend({
  visitId: z.string(),
  employeeNumber: z.string().nullable(),
  department: z.string().nullable(),
  deviceName: z.string(),
  tappedInAt: z.string(),
  /** Null unless it ended with a tap or a sign-out. */
  leftAt: z.string().nullable(),
  minutes: z.int().nullable(),
  /** `none` is a session that ran out, or that someone else ended. */
  ending: z.enum(['present', 'tap', 'signOut', 'none']),
});

export type Attendance = z.infer<typeof visitSchema>;

const attendanceFilter = z
  .strictObject({
    ...period,
    uniqueUserId: id.optional(),
    workstationGroupId: id.optional(),
    ...paging,
  })
  .refine(...periodInOrder);

export type AttendanceFilter = z.output<typeof attendanceFilter>;

export const attendance = operations('attendance', {
  report: {
    route: 'POST /api/GetAttendanceReport',
    summary: 'Each tap in at a workstation, with how and when it ended, newest first',
    access: { audience: 'member', permission: 'audit.view' },
    input: attendanceFilter,
    output: rowsOf(visitSchema).extend({ totalMinutes: z.int() }),
  },
});

import { auditRecordSchema } from '#contract/people/audit';
import { callerVerification, changedCount } from '#contract/people/users';
import { id, ids, line, operations, pageSize, paging, rowsOf, z } from '#contract/platform/core';
import { jobSchema, storedFile, uploadPart } from '#contract/platform/jobs';
import {
  deviceFields,
  deviceKind,
  deviceSchema,
  deviceUserSchema,
  mostDeviceUsers,
  oneDevice,
  toManageDevices,
  toViewDevices,
} from './device.ts';

export const deviceView = z.enum(['all', 'workstation', 'phone', 'inactive']);

const deviceFilter = z.strictObject({
  search: line(254).default(''),
  view: deviceView.default('all'),
  workstationGroupId: id.optional(),
  ...paging,
});

export type DeviceFilter = z.output<typeof deviceFilter>;

const userList = z.object({ rows: z.array(deviceUserSchema) });

export const devices = operations('devices', {
  list: {
    route: 'POST /api/GetWorkstationDetails',
    summary: 'Workstations and phones by name. `search` also finds a device by one of its users',
    access: toViewDevices,
    input: deviceFilter,
    output: rowsOf(deviceSchema),
  },
  counts: {
    route: 'GET /api/GetDeviceCounts',
    summary: 'How many devices each view of the list has',
    access: toViewDevices,
    output: z.record(deviceView, z.int()),
  },
  autoLogin: {
    route: 'POST /api/GetAutoLogedDevices',
    summary: 'The shared workstations where people tap in and out, and who is at each',
    access: toViewDevices,
    input: z.strictObject(paging),
    output: rowsOf(deviceSchema),
  },
  get: {
    route: 'GET /api/GetDevice/{deviceId}',
    summary: 'One device',
    access: toViewDevices,
    input: oneDevice,
    output: deviceSchema,
  },
  add: {
    route: 'POST /api/AddDevice',
    summary: 'List a device. A station or a directory computer of that name joins it later',
    access: toManageDevices,
    audit: 'deviceAdded',
    input: deviceFields.extend({
      deviceName: line(100).min(1),
      kind: deviceKind.default('workstation'),
    }),
    output: deviceSchema,
  },
  edit: {
    route: 'POST /api/UpdateDevice',
    summary: 'Change the fields that are given',
    access: toManageDevices,
    audit: 'deviceEdited',
    input: deviceFields.extend({ deviceId: id }),
    output: deviceSchema,
  },
  move: {
    route: 'POST /api/SetWorkstationGroup',
    summary: 'Put workstations in a workstation group, or with null in none',
    access: toManageDevices,
    audit: 'deviceEdited',
    input: z.strictObject({ deviceIds: ids, workstationGroupId: id.nullable() }),
    output: changedCount,
  },
  setStatus: {
    route: 'POST /api/DeactivateDevice',
    summary: 'Deactivate a device, or with `isActive` bring it back',
    access: toManageDevices,
    audit: 'deviceDeactivated',
    input: oneDevice.extend({
      isActive: z.boolean().default(false),
      /** For a phone that is someone's sign-in method. */
      verification: callerVerification.optional(),
    }),
    output: deviceSchema,
  },
  remove: {
    route: 'POST /api/DeleteDevice',
    summary: 'Delete a device that no station, enrolment or sync stands behind',
    access: toManageDevices,
    audit: 'deviceDeleted',
    input: oneDevice,
  },
  users: {
    route: 'POST /api/GetDeviceUsers',
    summary: 'The people whose device this is',
    access: toViewDevices,
    input: oneDevice,
    output: userList,
  },
  saveUsers: {
    route: 'POST /api/SaveDeviceUsers',
    summary: "Replace a device's users. They may sign in at it whatever the access rules say",
    access: toManageDevices,
    audit: 'deviceUserAdded',
    input: oneDevice.extend({ uniqueUserIdList: z.array(id).max(mostDeviceUsers) }),
    output: userList,
  },
  upload: {
    route: 'POST /api/UploadDeviceFile',
    summary: 'Send a CSV, TSV or xlsx list of devices, in parts of up to 512 KB',
    access: toManageDevices,
    audit: 'fileUploaded',
    input: uploadPart,
    output: storedFile,
  },
  startImport: {
    route: 'POST /api/ImportDevices',
    summary: 'Import the file, or preview that. The job reports `counts` and `examples`',
    access: toManageDevices,
    audit: 'deviceImportStarted',
    input: z.strictObject({ fileId: id, dryRun: z.boolean().default(false) }),
    output: jobSchema,
  },
  provisioningLog: {
    route: 'POST /api/GetDeviceProvisionLogs',
    summary: 'How devices came, changed and went, newest first. `before` is the last `next`',
    access: toViewDevices,
    input: z.strictObject({ before: z.int().min(1).optional(), pageSize }),
    output: z.object({ rows: z.array(auditRecordSchema), next: z.int().nullable() }),
  },
});

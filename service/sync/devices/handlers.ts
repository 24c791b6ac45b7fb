import type { AuditEvent } from '#contract/platform/core';
import { devices, type Device, type DeviceFilter } from '#contract/sync/devices';
import type { PhoneRemover } from '#service/methods/phones';
import { pageOfRecords, recordTable } from '#service/people/audit';
import { countOf, handle, type Handler, type ReadContext } from '#service/platform/core';
import {
  cellsOf,
  exportable,
  type Columns,
  type Exportable,
  type Table,
} from '#service/platform/exports';
import { receiveUpload } from '#service/platform/jobs';
import { findDevice } from './device.ts';
import { deviceImportJobs } from './import.ts';
import {
  autoLoginDevices,
  deviceCounter,
  matchingDevices,
  pageOfDevices,
  presentDevice,
  runsOfDevices,
  type SomeDevices,
} from './list.ts';
import { addDevice, editDevice, moveDevices, setDeviceUsers } from './save.ts';
import { activate, deactivate, deleteDevice } from './status.ts';

const provisioningEvents: AuditEvent[] = [
  'stationRegistered',
  'stationChanged',
  'deviceAdded',
  'deviceLinked',
  'deviceEdited',
  'deviceDeleted',
  'deviceDeactivated',
  'deviceActivated',
  'deviceImportStarted',
  'deviceImportEnded',
  'intuneSaved',
  'intuneRemoved',
  'intuneSyncEnded',
];

const userNames = (people: Device['users']): string =>
  people.map(({ userName }) => userName).join('; ');

/** The importer reads the first eight. */
const columns: Columns<Device> = {
  'Device name': (device) => device.deviceName,
  Kind: (device) => device.kind,
  'Operating system': (device) => device.system ?? device.platform,
  'Serial number': (device) => device.serial,
  Location: (device) => device.location,
  'Workstation group': (device) => device.workstationGroupName,
  'Auto-login': (device) => (device.isAutoLogin ? 'yes' : 'no'),
  Users: (device) => userNames(device.users),
  Status: (device) => (device.isActive ? 'active' : 'inactive'),
  'Known from': (device) => device.sources.join('; '),
  Compliance: (device) => device.compliance,
  'Signed in': (device) => userNames(device.signedIn),
  'Last seen': (device) => device.lastSeenAt,
};

async function deviceTable(context: ReadContext, some: SomeDevices): Promise<Table> {
  async function* rows() {
    for await (const run of runsOfDevices(context, some)) yield cellsOf(columns, run);
  }
  const total = some.total ?? (await countOf(some.query));
  return { columns: Object.keys(columns), total, rows: rows() };
}

export const listExports: Exportable[] = [
  exportable(devices.list, 'devices', async (context, filter) =>
    deviceTable(context, await matchingDevices(context, filter)),
  ),
  exportable(devices.autoLogin, 'auto-login-workstations', (context) =>
    deviceTable(context, autoLoginDevices(context)),
  ),
  exportable(devices.provisioningLog, 'provisioning-log', (context) =>
    recordTable(context, { among: provisioningEvents }),
  ),
];

export function listHandlers(removePhone: PhoneRemover): Handler[] {
  return [
    handle(devices.list, async (filter, context) =>
      pageOfDevices(context, await matchingDevices(context, filter), filter),
    ),

    handle(devices.counts, async (_, context) => {
      const counter = await deviceCounter(context);
      const count = (view: DeviceFilter['view']): number => counter({ view });
      const [workstation, phone] = [count('workstation'), count('phone')];
      return { all: workstation + phone, workstation, phone, inactive: count('inactive') };
    }),

    handle(devices.autoLogin, (paging, context) =>
      pageOfDevices(context, autoLoginDevices(context), paging),
    ),

    handle(devices.get, async ({ deviceId }, context) =>
      presentDevice(context, await findDevice(context, deviceId)),
    ),

    handle(devices.add, async ({ kind, ...fields }, context) =>
      presentDevice(context, await addDevice(context, kind, fields)),
    ),

    handle(devices.edit, async ({ deviceId, ...fields }, context) =>
      presentDevice(
        context,
        await editDevice(context, await findDevice(context, deviceId), fields),
      ),
    ),

    handle(devices.move, async ({ deviceIds, workstationGroupId }, context) => ({
      changed: await moveDevices(context, deviceIds, workstationGroupId),
    })),

    handle(devices.setStatus, async ({ deviceId, isActive, verification }, context) => {
      if (isActive) context.attempts('deviceActivated');
      const device = await findDevice(context, deviceId);
      const after = await (isActive
        ? activate(context, device)
        : deactivate(context, device, { remove: removePhone, verification }));
      return presentDevice(context, after);
    }),

    handle(devices.remove, async ({ deviceId }, context) => {
      await deleteDevice(context, await findDevice(context, deviceId));
    }),

    handle(devices.users, async ({ deviceId }, context) => ({
      rows: (await presentDevice(context, await findDevice(context, deviceId))).users,
    })),

    handle(devices.saveUsers, async ({ deviceId, uniqueUserIdList }, context) => {
      const device = await findDevice(context, deviceId);
      await setDeviceUsers(context, device, uniqueUserIdList);
      return { rows: (await presentDevice(context, device)).users };
    }),

    handle(devices.upload, receiveUpload),

    handle(devices.startImport, (request, context) =>
      deviceImportJobs.start(context, request, { hints: null }),
    ),

    handle(devices.provisioningLog, (cursor, context) =>
      pageOfRecords(context, { ...cursor, among: provisioningEvents }),
    ),
  ];
}

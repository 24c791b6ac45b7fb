// Microsoft Graph's managedDevice, which needs the permission DeviceManagementManagedDevices.Read.All.
import { isRefusal, refusal, z, type ErrorName } from '#contract/platform/core';
import { mostDevicesAtOnce, type IntuneConnection } from '#contract/sync/devices';
import { Graph, type GraphSurroundings } from '#service/sync/directories';
import { platformOf, serialKeyOf } from '../names.ts';

/** Graph gives null or an empty string for what it does not know. */
const text = z
  .string()
  .transform((value) => value.replace(/\p{C}/gu, '').trim().slice(0, 100))
  .catch('');

const managedDevice = z.object({
  id: z.string(),
  deviceName: text,
  operatingSystem: text,
  osVersion: text,
  serialNumber: text,
  userPrincipalName: z.string().catch(''),
  complianceState: text,
  lastSyncDateTime: text,
});

const path = `/v1.0/deviceManagement/managedDevices?$select=${Object.keys(managedDevice.shape).join()}`;

export function understandManagedDevice(item: { id: string }) {
  const device = managedDevice.parse(item);
  const syncedAt = Date.parse(device.lastSyncDateTime);
  return {
    intuneId: device.id,
    name: device.deviceName || device.serialNumber || device.id,
    platform: platformOf(device.operatingSystem),
    system: `${device.operatingSystem} ${device.osVersion}`.trim().slice(0, 100) || null,
    serial: serialKeyOf(device.serialNumber) && device.serialNumber,
    compliance: device.complianceState || null,
    // One that has never reported has the year 1.
    syncedAt: syncedAt > 0 ? syncedAt : null,
    userName: device.userPrincipalName,
  };
}

export type ManagedDevice = ReturnType<typeof understandManagedDevice>;

const intuneErrors: Partial<Record<ErrorName, ErrorName>> = {
  directoryCredentials: 'intuneCredentials',
  directoryConsent: 'intuneConsent',
  directoryRefused: 'intuneRefused',
  directoryAnswerOdd: 'intuneAnswerOdd',
};

/** Graph's client is the directories' too, and speaks of a directory. */
function blameIntune(error: unknown): never {
  const name = isRefusal(error) && intuneErrors[error.failure.error];
  throw name ? refusal(name, error.failure.details) : error;
}

export async function tryIntune(
  connection: IntuneConnection,
  around: GraphSurroundings,
): Promise<void> {
  await new Graph(connection, around).firstPage(`${path}&$top=1`).catch(blameIntune);
}

/** A device that was enrolled again is in Intune twice for a while, and the later report counts. */
export async function readManagedDevices(
  connection: IntuneConnection,
  around: GraphSurroundings,
): Promise<ManagedDevice[]> {
  const graph = new Graph(connection, around);
  const found = new Map<string, ManagedDevice>();
  const last = await graph
    .eachPage(path, (items) => {
      for (const device of items.map(understandManagedDevice)) {
        const key = serialKeyOf(device.serial) ?? device.intuneId;
        if ((device.syncedAt ?? 0) >= (found.get(key)?.syncedAt ?? 0)) found.set(key, device);
      }
      if (found.size > mostDevicesAtOnce)
        throw refusal('intuneTooLarge', { limit: mostDevicesAtOnce });
      return found.size;
    })
    .catch(blameIntune);
  if (!last) blameIntune(graph.unexpected());
  return [...found.values()];
}

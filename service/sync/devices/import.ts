import { invalidFields, isRefusal, line, message, parseInput, z } from '#contract/platform/core';
import { deviceFields, devicePlatform, mostDeviceUsers } from '#contract/sync/devices';
import {
  directImporter,
  importJobs,
  wholeFile,
  type EntryResult,
  type ImportKind,
} from '#service/people/imports';
import { userNamed } from '#service/people/users';
import { asTimeAllows, type ReadContext, type WriteContext } from '#service/platform/core';
import { onlyPhoneOf } from './adopt.ts';
import { devicesNamed, deviceWithSerial, type DeviceRow } from './device.ts';
import { readDeviceFile, type DeviceEntry } from './file.ts';
import { addWorkstationGroup, workstationGroupNamed } from './groups.ts';
import { nameKeyOf, platformOf, serialKeyOf } from './names.ts';
import { addDevice, editDevice, isNamedElsewhere, setDeviceUsers, userIdsOf } from './save.ts';

type Result = EntryResult<DeviceEntry>;

const limits = z.object({
  group: line(100).optional(),
  userNames: z.array(z.string()).max(mostDeviceUsers).optional(),
});

async function idsOfUsers(context: ReadContext, names: string[] = []): Promise<string[]> {
  const ids: string[] = [];
  for (const value of names) {
    const user = await userNamed(context, value);
    if (!user) throw invalidFields({ '': message('devices', 'unknownUser', { value }) });
    ids.push(user.id);
  }
  return ids;
}

async function twinOf(
  context: ReadContext,
  { kind = 'workstation', deviceName = '', serial, system }: DeviceEntry,
  [userId]: string[],
): Promise<DeviceRow | undefined> {
  const bySerial = await deviceWithSerial(context, serial);
  if (bySerial) return bySerial;
  const namesakes = await devicesNamed(context, kind, deviceName);
  if (kind === 'workstation') return namesakes[0];

  const mayBe = (phone: DeviceRow): boolean => !phone.serialKey || !serialKeyOf(serial);
  for (const phone of namesakes.filter(mayBe)) {
    const owners = await userIdsOf(context, phone);
    if (userId ? owners.includes(userId) : owners.length === 0) return phone;
  }
  const only = userId && (await onlyPhoneOf(context, userId, platformOf(system), 'intuneId'));
  return only && only.phoneId && mayBe(only) ? only : undefined;
}

/** An empty cell changes nothing, and a user whom the row lacks stays. */
async function saveEntry(context: WriteContext, entry: DeviceEntry): Promise<Result['outcome']> {
  const { kind = 'workstation', deviceName = '', serial, location, isAutoLogin } = entry;
  const { group: groupName, userNames } = parseInput(limits, entry);
  // An export writes the bare platform where it knows no more.
  const system = devicePlatform.safeParse(entry.system).success ? undefined : entry.system;
  const platform = platformOf(entry.system);
  const given = parseInput(deviceFields, { deviceName, system, serial, location, isAutoLogin });
  const userIds = await idsOfUsers(context, userNames);
  const group =
    groupName &&
    ((await workstationGroupNamed(context, groupName)) ??
      (await addWorkstationGroup(context, groupName)));
  const fields = {
    ...given,
    platform: platform === 'other' ? undefined : platform,
    workstationGroupId: group ? group.id : undefined,
  };

  const twin = await twinOf(context, entry, userIds);
  if (!twin) {
    const source = message('deviceSources', 'file');
    const device = await addDevice(context, kind, { ...fields, deviceName }, source);
    await setDeviceUsers(context, device, userIds);
    return 'created';
  }
  if (isNamedElsewhere(twin) || twin.nameKey === nameKeyOf(deviceName)) delete fields.deviceName;
  const after = await editDevice(context, twin, fields);
  const users = [...(await userIdsOf(context, twin)), ...userIds];
  return (await setDeviceUsers(context, twin, users)) || after !== twin ? 'updated' : 'unchanged';
}

async function resultOf(context: WriteContext, entry: DeviceEntry): Promise<Result> {
  if (entry.problem) return { entry, outcome: 'refused', note: entry.problem };
  try {
    return { entry, outcome: await context.tentatively(() => saveEntry(context, entry)), note: '' };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { entry, outcome: 'refused', note: error.message };
  }
}

const deviceImport: ImportKind<{ hints: null }, DeviceEntry, object> = {
  jobNames: { preview: 'previewDeviceImport', real: 'importDevices' },
  permission: 'devices.manage',
  events: { started: 'deviceImportStarted', ended: 'deviceImportEnded' },
  open: wholeFile(readDeviceFile, (context, entries, { isRehearsal }) =>
    context.tentatively(
      async () => {
        const results: Result[] = [];
        for (const entry of asTimeAllows(entries, { isRehearsal }))
          results.push(await resultOf(context, entry));
        return results;
      },
      { isRehearsal },
    ),
  ),
  exampleOf: ({ deviceName = '', serial = null }) => ({ deviceName, serial }),
  rowOf: (entry) => ({
    deviceName: entry.deviceName,
    kind: entry.kind ?? 'workstation',
    system: entry.system ?? null,
    serial: entry.serial ?? null,
    location: entry.location ?? null,
    group: entry.group ?? null,
    isAutoLogin: entry.isAutoLogin ?? null,
    users: entry.userNames ?? [],
  }),
};

export const deviceImportJobs = importJobs(deviceImport);

export const importDeviceFile = directImporter(deviceImport);

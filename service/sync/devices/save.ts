// The changes that a person makes to a device, by hand or with a file.
import { userStatus } from '#contract/people/users';
import { message, refusal } from '#contract/platform/core';
import type { DeviceFields, DeviceKind } from '#contract/sync/devices';
import { findUser, fullName, subjectOf } from '#service/people/users';
import {
  changesBetween,
  isAmong,
  rowsWithIds,
  type DetailValue,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import {
  allDevices,
  devicesNamed,
  deviceWithSerial,
  insertDevice,
  sourcesOf,
  subjectOfDevice,
  updateDevice,
  type DeviceRow,
} from './device.ts';
import { findWorkstationGroup } from './groups.ts';
import { nameKeyOf } from './names.ts';

/** Its name is what its sources know it by. */
export const isNamedElsewhere = (device: DeviceRow): boolean =>
  sourcesOf(device).some((source) => source !== 'listed' && source !== 'enrolment');

async function checkedColumns(
  context: ReadContext,
  device: Pick<DeviceRow, 'kind' | 'name'> & Partial<DeviceRow>,
  { deviceName: name, isAutoLogin, ...fields }: DeviceFields,
): Promise<Partial<DeviceRow>> {
  if (fields.workstationGroupId) await findWorkstationGroup(context, fields.workstationGroupId);
  if (device.kind === 'phone' && (fields.workstationGroupId || isAutoLogin))
    throw refusal('notAWorkstation', { name: device.name });
  if (device.kind === 'workstation' && name && nameKeyOf(name) !== device.nameKey) {
    const [rival] = await devicesNamed(context, 'workstation', name);
    if (rival) throw refusal('deviceNameTaken', { name: rival.name }, 'deviceName');
  }
  const holder =
    fields.serial !== device.serial && (await deviceWithSerial(context, fields.serial));
  if (holder && holder.id !== device.id)
    throw refusal('deviceSerialTaken', { name: holder.name }, 'serial');
  return {
    ...fields,
    name,
    isAutoLogin: isAutoLogin === undefined ? undefined : Number(isAutoLogin),
  };
}

async function audited(
  context: ReadContext,
  { name, platform, system, serial, location, isAutoLogin, workstationGroupId: id }: DeviceRow,
): Promise<Record<string, DetailValue>> {
  const workstationGroup = id && (await findWorkstationGroup(context, id)).name;
  return { name, platform, system, serial, location, workstationGroup, autoLogin: !!isAutoLogin };
}

export async function addDevice(
  context: WriteContext,
  kind: DeviceKind,
  fields: DeviceFields & { deviceName: string },
  source = message('deviceSources', 'listed'),
): Promise<DeviceRow> {
  const named = { kind, name: fields.deviceName };
  const columns = await checkedColumns(context, named, fields);
  const device = await insertDevice(context, { ...columns, ...named, isListed: 1 });
  const { workstationGroup, autoLogin } = await audited(context, device);
  context.audit({
    event: 'deviceAdded',
    subject: subjectOfDevice(device),
    detail: { source, group: workstationGroup ?? undefined, autoLogin: autoLogin || undefined },
  });
  return device;
}

/** Says how many were not in that group, or in none, already. */
export async function moveDevices(
  context: WriteContext,
  ids: string[],
  workstationGroupId: string | null,
): Promise<number> {
  const { db } = context;
  const after =
    workstationGroupId && (await findWorkstationGroup(context, workstationGroupId)).name;
  const chosen = await rowsWithIds(context, allDevices(context), ids, 'deviceNotFound');
  const phone = workstationGroupId && chosen.find(({ kind }) => kind === 'phone');
  if (phone) throw refusal('notAWorkstation', { name: phone.name });

  const groups = await db.selectFrom('workstationGroups').select(['id', 'name']).execute();
  const names = new Map<string | null, string>(groups.map(({ id, name }) => [id, name]));
  await db
    .updateTable('devices')
    .set({ workstationGroupId })
    .where(isAmong(context, 'id', ids))
    .execute();
  const moved = chosen.filter((device) => device.workstationGroupId !== workstationGroupId);
  for (const device of moved) {
    const changes = {
      workstationGroup: { before: names.get(device.workstationGroupId) ?? null, after },
    };
    context.audit({ event: 'deviceEdited', subject: subjectOfDevice(device), changes });
  }
  return moved.length;
}

/** Gives the same object back when nothing differs. */
export async function editDevice(
  context: WriteContext,
  device: DeviceRow,
  fields: DeviceFields,
): Promise<DeviceRow> {
  if ((fields.deviceName ?? device.name) !== device.name && isNamedElsewhere(device))
    throw refusal('deviceNameFixed', { name: device.name }, 'deviceName');
  const after = await updateDevice(context, device, await checkedColumns(context, device, fields));
  if (after === device) return device;
  const changes = changesBetween(await audited(context, device), await audited(context, after));
  context.audit({ event: 'deviceEdited', subject: subjectOfDevice(after), changes });
  return after;
}

export async function userIdsOf({ db }: ReadContext, { id }: DeviceRow): Promise<string[]> {
  const rows = await db
    .selectFrom('deviceUsers')
    .select('userId')
    .where('deviceId', '=', id)
    .execute();
  return rows.map(({ userId }) => userId);
}

/** Says whether that changed anything. */
export async function setDeviceUsers(
  context: WriteContext,
  device: DeviceRow,
  userIds: string[],
): Promise<boolean> {
  const { db, audit } = context;
  const [before, wanted] = [new Set(await userIdsOf(context, device)), new Set(userIds)];
  const changed = [...before, ...wanted].filter((id) => before.has(id) !== wanted.has(id));
  if (changed.length > 0 && device.phoneId) throw refusal('enrolledPhoneHasOwner');

  for (const userId of changed) {
    const user = await findUser(context, userId);
    const isAdded = wanted.has(userId);
    if (isAdded && user.status === userStatus.deleted)
      throw refusal('userDeleted', { name: fullName(user) });
    await (
      isAdded
        ? db.insertInto('deviceUsers').values({ deviceId: device.id, userId })
        : db
            .deleteFrom('deviceUsers')
            .where('deviceId', '=', device.id)
            .where('userId', '=', userId)
    ).execute();
    audit({
      event: isAdded ? 'deviceUserAdded' : 'deviceUserRemoved',
      subject: subjectOf(user),
      detail: { deviceName: device.name, deviceId: device.id },
    });
  }
  return changed.length > 0;
}

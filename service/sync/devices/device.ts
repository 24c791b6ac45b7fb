import { refusal } from '#contract/platform/core';
import type { DeviceKind, DevicePlatform, DeviceSource } from '#contract/sync/devices';
import { signingKey } from '#service/people/stations';
import {
  orderedId,
  searchText,
  type ReadContext,
  type Subject,
  type WriteContext,
} from '#service/platform/core';
import { nameKeyOf, serialKeyOf } from './names.ts';

export interface DeviceRow {
  id: string;
  kind: DeviceKind;
  name: string;
  nameKey: string;
  platform: DevicePlatform;
  system: string | null;
  serial: string | null;
  serialKey: string | null;
  location: string | null;
  workstationGroupId: string | null;
  isActive: number;
  isAutoLogin: number;
  /** Someone typed or imported it, so it stays when its other sources go. */
  isListed: number;
  stationId: string | null;
  phoneId: string | null;
  /** A directory's record of it. */
  computerId: string | null;
  intuneId: string | null;
  compliance: string | null;
  /** Its last answer to Status, as JSON. */
  facts: string | null;
  lastSeenAt: number | null;
  searchText: string;
  createdAt: number;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    devices: DeviceRow;
    deviceUsers: { deviceId: string; userId: string };
  }
}

export const subjectOfDevice = ({ id, name }: Pick<DeviceRow, 'id' | 'name'>): Subject => ({
  id,
  name,
});

export const allDevices = ({ db }: ReadContext) => db.selectFrom('devices').selectAll('devices');

export async function findDevice(context: ReadContext, id: string): Promise<DeviceRow> {
  const device = await allDevices(context).where('id', '=', id).executeTakeFirst();
  if (!device) throw refusal('deviceNotFound');
  context.concerns(subjectOfDevice(device));
  return device;
}

export function sourcesOf(device: DeviceRow): DeviceSource[] {
  const { stationId, phoneId, computerId, intuneId, isListed } = device;
  const links: [DeviceSource, unknown][] = [
    ['station', stationId],
    ['enrolment', phoneId],
    ['directory', computerId],
    ['intune', intuneId],
    ['listed', isListed],
  ];
  return links.filter(([, link]) => link).map(([source]) => source);
}

function withKeys(device: Omit<DeviceRow, 'nameKey' | 'serialKey' | 'searchText'>): DeviceRow {
  const { name, serial, system, location } = device;
  return {
    ...device,
    nameKey: nameKeyOf(name),
    serialKey: serialKeyOf(serial),
    searchText: searchText([name, serial, system, location]),
  };
}

type NewDevice = Pick<DeviceRow, 'kind' | 'name'> & Partial<DeviceRow>;

export function newDeviceRow(columns: NewDevice, now: number): DeviceRow {
  return withKeys({
    ...{ id: orderedId(now), platform: 'other', system: null, serial: null, location: null },
    ...{ workstationGroupId: null, isActive: 1, isAutoLogin: 0, isListed: 0, createdAt: now },
    ...{ stationId: null, phoneId: null, computerId: null, intuneId: null },
    ...{ compliance: null, facts: null, lastSeenAt: null },
    ...given(columns),
    kind: columns.kind,
    name: columns.name,
  });
}

export async function insertDevice(
  { db, now }: WriteContext,
  columns: NewDevice,
): Promise<DeviceRow> {
  const device = newDeviceRow(columns, now);
  await db.insertInto('devices').values(device).execute();
  return device;
}

const given = (columns: Partial<DeviceRow>): Partial<DeviceRow> =>
  Object.fromEntries(Object.entries<unknown>(columns).filter(([, value]) => value !== undefined));

/** A column that is undefined stays. Gives the same object back when nothing differs. */
export async function updateDevice(
  { db }: WriteContext,
  device: DeviceRow,
  columns: Partial<DeviceRow>,
): Promise<DeviceRow> {
  const after = withKeys({ ...device, ...given(columns) });
  const changed = Object.entries<unknown>({ ...after }).filter(
    ([name, value]) => value !== device[name as keyof DeviceRow],
  );
  if (changed.length === 0) return device;
  await db
    .updateTable('devices')
    .set(Object.fromEntries(changed))
    .where('id', '=', device.id)
    .execute();
  return after;
}

/** Eldest first. */
export function devicesNamed(
  context: ReadContext,
  kind: DeviceKind,
  name: string,
): Promise<DeviceRow[]> {
  return allDevices(context)
    .where('nameKey', '=', nameKeyOf(name))
    .where('kind', '=', kind)
    .orderBy('createdAt')
    .orderBy('id')
    .execute();
}

export async function deviceWithSerial(
  context: ReadContext,
  serial: string | null | undefined,
): Promise<DeviceRow | undefined> {
  const key = serialKeyOf(serial);
  return key ? allDevices(context).where('serialKey', '=', key).executeTakeFirst() : undefined;
}

export const stationDevices = (context: ReadContext) =>
  allDevices(context)
    .innerJoin('stations', 'stations.id', 'devices.stationId')
    .select(['stations.publicKey', 'stations.status as stationStatus']);

/** Those that are given commands and messages. */
export const reachableDevices = (context: ReadContext) =>
  stationDevices(context).where('stations.status', '=', 'approved').where('isActive', '=', 1);

/** The workstation whose key signed this request. The signature may be a replay. */
export async function callingDevice(
  context: ReadContext,
  among = stationDevices,
): Promise<DeviceRow | undefined> {
  const publicKey = signingKey(context.request);
  if (!publicKey) return undefined;
  return among(context).where('stations.publicKey', '=', publicKey).executeTakeFirst();
}

export async function refuseIfUnreachable(context: ReadContext, device: DeviceRow): Promise<void> {
  if (!(await reachableDevices(context).where('devices.id', '=', device.id).executeTakeFirst()))
    throw refusal('deviceUnreachable', { name: device.name });
}

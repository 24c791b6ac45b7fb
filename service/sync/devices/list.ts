import type { SelectQueryBuilder } from 'kysely';
import type { Device, DeviceFilter, DeviceUser } from '#contract/sync/devices';
import { fingerprintOf } from '#service/people/stations';
import { fullName, type UserRow } from '#service/people/users';
import {
  countOf,
  holdsWords,
  isAmong,
  isoTime,
  minutes,
  rowsOnPage,
  type CompanyTables,
  type ReadContext,
} from '#service/platform/core';
import { sourcesOf, type DeviceRow } from './device.ts';

type DeviceQuery = SelectQueryBuilder<CompanyTables, 'devices', object>;

/** A station's check-in is noted once in this time. */
export const seenEvery = minutes(1);

export const isOnline = ({ lastSeenAt }: DeviceRow, now: number): boolean =>
  lastSeenAt !== null && now - lastSeenAt < 2 * seenEvery;

export const personColumns = ['users.id', 'firstName', 'lastName', 'userName'] as const;

export const asDeviceUser = (
  user: Pick<UserRow, 'id' | 'firstName' | 'lastName' | 'userName'>,
): DeviceUser => ({ uniqueUserId: user.id, fullName: fullName(user), userName: user.userName });

export async function presentDevices(context: ReadContext, rows: DeviceRow[]): Promise<Device[]> {
  const { db, now } = context;
  const among = (column: string, field: keyof DeviceRow) =>
    isAmong(
      context,
      column,
      rows.flatMap((row) => row[field] ?? []),
    );
  const byId = <Row extends { id: string }>(found: Row[]): Map<string | null, Row> =>
    new Map(found.map((row) => [row.id, row]));

  const stations = byId(
    await db.selectFrom('stations').selectAll().where(among('id', 'stationId')).execute(),
  );
  const groups = byId(await db.selectFrom('workstationGroups').selectAll().execute());
  const computers = byId(
    await db.selectFrom('workstations').selectAll().where(among('id', 'computerId')).execute(),
  );
  const phones = byId(
    await db
      .selectFrom('phones')
      .select(['id', 'lastUsedAt'])
      .where(among('id', 'phoneId'))
      .execute(),
  );
  const users = await db
    .selectFrom('deviceUsers')
    .innerJoin('users', 'users.id', 'deviceUsers.userId')
    .select([...personColumns, 'deviceId'])
    .where(among('deviceId', 'id'))
    .orderBy('sortKey')
    .execute();
  const keys = [...stations.values()].map(({ publicKey }) => publicKey);
  const present = await db
    .selectFrom('sessions')
    .innerJoin('users', 'users.id', 'sessions.userId')
    .select([...personColumns, 'stationKey'])
    .distinct()
    .where(isAmong(context, 'stationKey', keys))
    .where('expiresAt', '>', now)
    .execute();
  const usersOf = Map.groupBy(users, ({ deviceId }) => deviceId);
  const presentAt = Map.groupBy(present, ({ stationKey }) => stationKey);

  return rows.map((row) => {
    const station = stations.get(row.stationId);
    return {
      ...row,
      deviceId: row.id,
      deviceName: row.name,
      isActive: row.isActive === 1,
      isAutoLogin: row.isAutoLogin === 1,
      workstationGroupName: groups.get(row.workstationGroupId)?.name ?? null,
      sources: sourcesOf(row),
      station: station ? { ...station, fingerprint: fingerprintOf(station.publicKey) } : null,
      isDisabledInDirectory: computers.get(row.computerId)?.isActive === 0,
      users: (usersOf.get(row.id) ?? []).map(asDeviceUser),
      signedIn: (presentAt.get(station?.publicKey ?? '') ?? []).map(asDeviceUser),
      isOnline: !!station && isOnline(row, now),
      lastSeenAt: isoTime(
        Math.max(row.lastSeenAt ?? 0, phones.get(row.phoneId)?.lastUsedAt ?? 0) || null,
      ),
      facts: JSON.parse(row.facts ?? 'null') as Device['facts'],
      createdAt: isoTime(row.createdAt),
    };
  });
}

export async function presentDevice(context: ReadContext, row: DeviceRow): Promise<Device> {
  return (await presentDevices(context, [row]))[0] as Device;
}

export function matchingDevices(
  { db }: ReadContext,
  { search, view, workstationGroupId }: Partial<DeviceFilter>,
): DeviceQuery {
  let query = db.selectFrom('devices');
  if (view === 'inactive') query = query.where('isActive', '=', 0);
  if (view === 'workstation' || view === 'phone') query = query.where('kind', '=', view);
  if (workstationGroupId) query = query.where('workstationGroupId', '=', workstationGroupId);
  if (!search) return query;
  const byUser = db
    .selectFrom('deviceUsers')
    .innerJoin('users', 'users.id', 'deviceUsers.userId')
    .select('deviceId')
    .where(holdsWords('users', search));
  return query.where((device) =>
    device.or([holdsWords('devices', search), device('devices.id', 'in', byUser)]),
  );
}

export const autoLoginDevices = ({ db }: ReadContext): DeviceQuery =>
  db.selectFrom('devices').where('isAutoLogin', '=', 1);

const byName = (query: DeviceQuery) => query.selectAll().orderBy('nameKey').orderBy('id');

export async function listDevices(context: ReadContext, query: DeviceQuery): Promise<Device[]> {
  return presentDevices(context, await byName(query).execute());
}

export async function pageOfDevices(
  context: ReadContext,
  query: DeviceQuery,
  { page, pageSize }: { page: number; pageSize: number },
): Promise<{ rows: Device[]; total: number }> {
  const rows = await rowsOnPage(byName(query), { page, pageSize });
  return { rows: await presentDevices(context, rows), total: await countOf(query) };
}

export function workstationsByPlatform({
  db,
}: ReadContext): Promise<{ name: string; count: number }[]> {
  return db
    .selectFrom('devices')
    .select((from) => ['platform as name', from.fn.countAll<number>().as('count')])
    .where('kind', '=', 'workstation')
    .where('isActive', '=', 1)
    .groupBy('platform')
    .execute();
}

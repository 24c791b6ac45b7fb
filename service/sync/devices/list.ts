import { sql, type SelectQueryBuilder, type SqlBool } from 'kysely';
import type { Device, DeviceFilter, DeviceUser } from '#contract/sync/devices';
import { fingerprintOf } from '#service/people/stations';
import { fullName, type UserRow } from '#service/people/users';
import {
  countOf,
  holdsWords,
  isAmong,
  isoTime,
  minutes,
  inRunsOf,
  matchesSearch,
  readTally,
  rowsOnPage,
  sumOf,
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

/** `total` is there when it is known without counting. */
export interface SomeDevices {
  query: DeviceQuery;
  total?: number;
}

type Narrowing = Partial<Pick<DeviceFilter, 'view' | 'workstationGroupId'>>;

/** Returns the function that says how many devices there are in a view or a group. */
export async function deviceCounter(context: ReadContext): Promise<(filter: Narrowing) => number> {
  const tally = await readTally(context, 'devices');
  return ({ view = 'all', workstationGroupId }) =>
    sumOf(
      tally,
      ([kind, isActive, , groupId]) =>
        (view === 'inactive' ? isActive === '0' : view === 'all' || view === kind) &&
        groupId === (workstationGroupId ?? groupId),
    );
}

// Flags are written out, since a planner uses a partial index only for a value that it can see.

export async function matchingDevices(
  context: ReadContext,
  filter: Partial<DeviceFilter>,
): Promise<SomeDevices> {
  const [{ db }, { search, view, workstationGroupId }] = [context, filter];
  let query = db.selectFrom('devices');
  if (view === 'inactive') query = query.where('isActive', '=', sql.lit(0));
  if (view === 'workstation' || view === 'phone') query = query.where('kind', '=', view);
  if (workstationGroupId) query = query.where('workstationGroupId', '=', workstationGroupId);
  if (!search) return { query, total: (await deviceCounter(context))(filter) };

  const people = db
    .selectFrom('users')
    .select('id')
    .where(await matchesSearch(context, 'users', search));
  const byUser = db
    .selectFrom('deviceUsers')
    .select('deviceId as id')
    .where('userId', 'in', people);
  const byText = db.selectFrom('devices').select('id').where(holdsWords('devices', search));
  return { query: query.where('id', 'in', byText.unionAll(byUser)) };
}

export const autoLoginDevices = ({ db }: ReadContext): SomeDevices => ({
  query: db.selectFrom('devices').where('isAutoLogin', '=', sql.lit(1)),
});

const byName = (query: DeviceQuery) => query.selectAll().orderBy('nameKey').orderBy('id');

export async function* runsOfDevices(
  context: ReadContext,
  { query }: SomeDevices,
): AsyncGenerator<Device[]> {
  const after = (last?: DeviceRow) =>
    byName(
      last ? query.where(sql<SqlBool>`(name_key, id) > (${last.nameKey}, ${last.id})`) : query,
    );
  for await (const run of inRunsOf(500, after)) yield presentDevices(context, run);
}

export async function pageOfDevices(
  context: ReadContext,
  { query, total }: SomeDevices,
  { page, pageSize }: { page: number; pageSize: number },
): Promise<{ rows: Device[]; total: number }> {
  const rows = await rowsOnPage(byName(query), { page, pageSize });
  const isAll = page === 1 && rows.length < pageSize;
  return {
    rows: await presentDevices(context, rows),
    total: isAll ? rows.length : (total ?? (await countOf(query))),
  };
}

export async function workstationsByPlatform(
  context: ReadContext,
): Promise<{ name: string; count: number }[]> {
  return (await readTally(context, 'devices')).flatMap(
    ({ key: [kind, isActive, name = ''], amount }) =>
      kind === 'workstation' && isActive === '1' ? { name, count: amount } : [],
  );
}

// Stations, enrolled phones and directory computers each join the device that they are, or become one.
import { message } from '#contract/platform/core';
import type { DevicePlatform } from '#contract/sync/devices';
import type { ReadContext, Reaction, WriteContext } from '#service/platform/core';
import { cancelWaitingCommands } from './commands/command.ts';
import {
  allDevices,
  devicesNamed,
  insertDevice,
  sourcesOf,
  stationDevices,
  subjectOfDevice,
  updateDevice,
  type DeviceRow,
} from './device.ts';
import { nameKeyOf, platformOf } from './names.ts';

export async function adoptStations(context: WriteContext): Promise<void> {
  const strays = await context.db
    .selectFrom('stations')
    .leftJoin('devices', 'devices.stationId', 'stations.id')
    .select(['stations.id as stationId', 'stations.name', 'stations.platform'])
    .where('devices.id', 'is', null)
    .execute();
  for (const station of strays) {
    const namesakes = await devicesNamed(context, 'workstation', station.name);
    const twin = namesakes.find(({ stationId }) => !stationId);
    if (!twin) await insertDevice(context, { kind: 'workstation', ...station });
    else {
      const platform = twin.platform === 'other' ? station.platform : undefined;
      await updateDevice(context, twin, { stationId: station.stationId, platform });
    }
  }
}

/**
 * A console names itself, and one that is installed afresh has a new key. So a computer's record,
 * with its group and its users, passes from a station that is not approved to one that is.
 */
export const followApproval: Reaction = async (context, { subject }) => {
  const [elder, ...others] = await stationDevices(context)
    .where('nameKey', '=', nameKeyOf(subject?.name ?? ''))
    .orderBy('createdAt')
    .orderBy('devices.id')
    .execute();
  const heir = others.find(
    (other) =>
      other.stationStatus === 'approved' &&
      other.isActive &&
      !other.workstationGroupId &&
      !other.isAutoLogin &&
      sourcesOf(other).length === 1,
  );
  if (!elder?.isActive || elder.stationStatus === 'approved' || !heir) return;
  const ofStation = ({ stationId, facts, lastSeenAt }: DeviceRow) => ({
    stationId,
    facts,
    lastSeenAt,
  });
  // What was meant for one key must not reach the other.
  for (const device of [elder, heir]) await cancelWaitingCommands(context, device);
  await updateDevice(context, elder, ofStation(heir));
  await updateDevice(context, heir, ofStation(elder));
  context.audit({
    event: 'deviceLinked',
    subject: subjectOfDevice(elder),
    detail: { source: message('deviceSources', 'station') },
  });
};

/** A browser cannot read a serial number, so a person's one phone of a platform is taken to be the same. */
export async function onlyPhoneOf(
  context: ReadContext,
  userId: string,
  platform: DevicePlatform,
  lacking: 'phoneId' | 'intuneId',
): Promise<DeviceRow | undefined> {
  const phones = await allDevices(context)
    .innerJoin('deviceUsers', 'deviceUsers.deviceId', 'devices.id')
    .where('userId', '=', userId)
    .where('kind', '=', 'phone')
    .where('platform', '=', platform)
    .where('isActive', '=', 1)
    .where(lacking, 'is', null)
    .execute();
  return platform !== 'other' && phones.length === 1 ? phones[0] : undefined;
}

export async function adoptPhones(context: WriteContext, onlyOf?: string): Promise<void> {
  const { db } = context;
  const strays = await db
    .selectFrom('phones')
    .leftJoin('devices', 'devices.phoneId', 'phones.id')
    .select(['phones.id as phoneId', 'phones.userId', 'phones.kind', 'phones.platform'])
    .where('phones.enrolledAt', 'is not', null)
    .where('devices.id', 'is', null)
    .$if(!!onlyOf, (query) => query.where('phones.userId', '=', onlyOf ?? ''))
    .execute();
  for (const { phoneId, userId, kind, platform } of strays) {
    const twin = await onlyPhoneOf(context, userId, platform, 'phoneId');
    if (twin) await updateDevice(context, twin, { phoneId });
    else {
      const name = message('phoneNames', kind === 'app' ? kind : platform);
      const { id } = await insertDevice(context, { kind: 'phone', name, platform, phoneId });
      await db.insertInto('deviceUsers').values({ deviceId: id, userId }).execute();
    }
  }
}

/** One that is disabled in its directory is not brought in. */
export async function adoptComputers(context: WriteContext): Promise<void> {
  const computers = await context.db
    .selectFrom('workstations')
    .leftJoin('devices', 'devices.computerId', 'workstations.id')
    .select(['workstations.id as computerId', 'workstations.name', 'workstations.system'])
    .where('workstations.isActive', '=', 1)
    .where('devices.id', 'is', null)
    .execute();
  const detail = { source: message('deviceSources', 'directory') };
  for (const { computerId, name, system } of computers) {
    const columns = { computerId, system: system ?? undefined };
    const namesakes = await devicesNamed(context, 'workstation', name);
    let twin = namesakes.find((device) => !device.computerId);
    // A computer that joins the domain again gets a new record there.
    for (const device of namesakes) if (!twin && (await hasLeft(context, device))) twin = device;
    const device = await (twin
      ? updateDevice(context, twin, columns)
      : insertDevice(context, {
          kind: 'workstation',
          name,
          platform: platformOf(system),
          ...columns,
        }));
    context.audit({
      event: twin ? 'deviceLinked' : 'deviceAdded',
      subject: subjectOfDevice(device),
      detail,
    });
  }
}

async function hasLeft({ db }: ReadContext, { computerId }: DeviceRow): Promise<boolean> {
  const computer = db.selectFrom('workstations').select('isActive').where('id', '=', computerId);
  return !(await computer.executeTakeFirst())?.isActive;
}

/** Deletes what no source knows any longer, unless someone has put it in a group. Gives those. */
export function dropOrphans(
  { db }: WriteContext,
  onlyOf?: string,
): Promise<Pick<DeviceRow, 'id' | 'name'>[]> {
  const theirs = db
    .selectFrom('deviceUsers')
    .select('deviceId')
    .where('userId', '=', onlyOf ?? '');
  return db
    .deleteFrom('devices')
    .$if(!!onlyOf, (query) => query.where('id', 'in', theirs))
    .where('isListed', '=', 0)
    .where('stationId', 'is', null)
    .where('phoneId', 'is', null)
    .where('computerId', 'is', null)
    .where('intuneId', 'is', null)
    .where('workstationGroupId', 'is', null)
    .returning(['id', 'name'])
    .execute();
}

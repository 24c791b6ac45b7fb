// Stations, enrolled phones and directory computers each join the device that they are, or become one.
import type { ExpressionBuilder } from 'kysely';
import { message } from '#contract/platform/core';
import type { DevicePlatform } from '#contract/sync/devices';
import {
  countOf,
  eachInSteps,
  inSteps,
  serviceActor,
  startJob,
  type CompanyTables,
  type JobKind,
  type Reaction,
  type ReadContext,
  type ScheduledTask,
  type WriteContext,
} from '#service/platform/core';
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

const strayPhones = ({ db }: ReadContext) =>
  db
    .selectFrom('phones')
    .leftJoin('devices', 'devices.phoneId', 'phones.id')
    .select(['phones.id as phoneId', 'phones.userId', 'phones.kind', 'phones.platform'])
    .where('phones.enrolledAt', 'is not', null)
    .where('devices.id', 'is', null);

export async function adoptPhones(context: WriteContext, onlyOf = ''): Promise<void> {
  const { db } = context;
  const strays = await strayPhones(context).where('phones.userId', '=', onlyOf).execute();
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
const strayComputers = ({ db }: ReadContext) =>
  db
    .selectFrom('workstations')
    .leftJoin('devices', 'devices.computerId', 'workstations.id')
    .select(['workstations.id as computerId', 'workstations.name', 'workstations.system'])
    .where('workstations.isActive', '=', 1)
    .where('devices.id', 'is', null);

const mostAdoptedAtOnce = 25;

/** A first sync can bring thousands, which a job then takes in. */
export async function adoptComputers(context: WriteContext): Promise<void> {
  const strays = await strayComputers(context)
    .limit(mostAdoptedAtOnce + 1)
    .execute();
  if (strays.length <= mostAdoptedAtOnce) return adoptThese(context, strays);
  const running = context.db.selectFrom('jobs').where('state', '=', 'running');
  if ((await countOf(running.where('kind', '=', adoptionJob.name))) === 0)
    await startJob({ ...context, actor: serviceActor }, adoptionJob, null);
}

export const adoptionJob: JobKind<null, null> = {
  name: 'adoptComputers',
  permission: 'devices.manage',
  async run(job) {
    // Again until none is left, since another sync may end meanwhile.
    for (let strays; (strays = await strayComputers(job.read()).execute()).length > 0;)
      await eachInSteps(
        (work) => job.step(work),
        strays,
        async (context, { computerId }) => {
          const still = strayComputers(context).where('workstations.id', '=', computerId);
          await adoptThese(context, await still.execute());
        },
      );
  },
};

/** For whatever came or went with no record to react to. */
export const reconcile: ScheduledTask = inSteps(async ({ read, step }) => {
  await step(adoptStations);
  await eachInSteps(step, await strayPhones(read()).execute(), (context, { userId }) =>
    adoptPhones(context, userId),
  );
  if (await strayComputers(read()).limit(1).executeTakeFirst()) await step(adoptComputers);
  if (
    await read().db.selectFrom('devices').select('id').where(isOrphan).limit(1).executeTakeFirst()
  )
    await step(dropOrphans);
});

async function adoptThese(
  context: WriteContext,
  computers: { computerId: string; name: string; system: string | null }[],
): Promise<void> {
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

const isOrphan = (device: ExpressionBuilder<CompanyTables, 'devices'>) =>
  device.and({
    ...{ isListed: 0, workstationGroupId: null },
    ...{ stationId: null, phoneId: null, computerId: null, intuneId: null },
  });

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
    .where(isOrphan)
    .returning(['id', 'name'])
    .execute();
}

import { message } from '#contract/platform/core';
import { intuneEveryHours, type IntuneCounts, type IntuneSync } from '#contract/sync/devices';
import { userNamed } from '#service/people/users';
import { reachOf } from '#service/platform/companies';
import {
  asTimeAllows,
  hours,
  isAmong,
  isCompanyActive,
  isoTime,
  startJob,
  type JobKind,
  type JobRow,
  type ReadContext,
  type ScheduledTask,
  type WriteContext,
} from '#service/platform/core';
import { dropOrphans, onlyPhoneOf } from '../adopt.ts';
import {
  allDevices,
  devicesNamed,
  deviceWithSerial,
  insertDevice,
  subjectOfDevice,
  updateDevice,
  type DeviceRow,
} from '../device.ts';
import { isMobile } from '../names.ts';
import { findIntune, readIntune } from './connection.ts';
import { readManagedDevices, type ManagedDevice } from './managed-devices.ts';

const devicesInStep = 200;

const detail = { source: message('deviceSources', 'intune') };

/** `current` holds the ids that Intune has now. A link to any other is free to be taken. */
async function twinOf(
  context: ReadContext,
  { intuneId, serial, name, platform }: ManagedDevice,
  { userId, current }: { userId: string | undefined; current: Set<string | null> },
): Promise<DeviceRow | undefined> {
  const linked = await allDevices(context).where('intuneId', '=', intuneId).executeTakeFirst();
  if (linked) return linked;
  const bySerial = await deviceWithSerial(context, serial);
  if (bySerial && !current.has(bySerial.intuneId)) return bySerial;
  const likely = isMobile(platform)
    ? [userId ? await onlyPhoneOf(context, userId, platform, 'intuneId') : undefined]
    : await devicesNamed(context, 'workstation', name);
  return likely.find((one) => one && !current.has(one.intuneId) && !(serial && one.serialKey));
}

async function bringIn(
  context: WriteContext,
  managed: ManagedDevice,
  current: Set<string | null>,
): Promise<keyof IntuneCounts> {
  const { userName, syncedAt, serial, ...reported } = managed;
  const columns = { ...reported, serial: serial ?? undefined };
  const kind = isMobile(managed.platform) ? 'phone' : 'workstation';
  // A workstation's users may sign in at it, which is not for Intune to decide.
  const user = kind === 'phone' && userName ? await userNamed(context, userName) : undefined;
  const twin = await twinOf(context, managed, { userId: user?.id, current });
  if (!twin) {
    const device = await insertDevice(context, { kind, ...columns, lastSeenAt: syncedAt });
    if (user)
      await context.db
        .insertInto('deviceUsers')
        .values({ deviceId: device.id, userId: user.id })
        .execute();
    context.audit({ event: 'deviceAdded', subject: subjectOfDevice(device), detail });
    return 'created';
  }

  // A station says its own name, and when it was last running.
  const name = twin.stationId ? undefined : columns.name;
  const after = await updateDevice(context, twin, { ...columns, name });
  if (!twin.stationId) await updateDevice(context, after, { lastSeenAt: syncedAt });
  if (twin.intuneId !== managed.intuneId)
    context.audit({ event: 'deviceLinked', subject: subjectOfDevice(after), detail });
  return after === twin ? 'unchanged' : 'updated';
}

/** Says how many Intune no longer has. */
async function letGo(context: WriteContext, current: string[]): Promise<number> {
  const gone = await context.db
    .updateTable('devices')
    .set({ intuneId: null, compliance: null })
    .where('intuneId', 'is not', null)
    .where((device) => device.not(isAmong(context, 'intuneId', current)))
    .returning('id')
    .execute();
  for (const subject of await dropOrphans(context))
    context.audit({ event: 'deviceDeleted', subject, detail });
  return gone.length;
}

export const intuneJob: JobKind<null, { counts: IntuneCounts }> = {
  name: 'syncIntune',
  permission: 'devices.manage',

  async run(job) {
    const { connection, secret } = await findIntune(job.read());
    const managed = await readManagedDevices(connection, {
      secret,
      reach: await reachOf(job.read()),
      onProgress: () => job.progress({}),
    });
    const ids = managed.map(({ intuneId }) => intuneId);
    const current = new Set<string | null>(ids);
    // After a restart, those that were brought in before it are found unchanged.
    const { created = 0, updated = 0 } = job.report?.counts ?? {};
    const report = {
      counts: { created, updated, unchanged: 0, gone: job.report?.counts.gone ?? 0 },
    };
    for (let done = 0; done < managed.length;) {
      await job.step(async (context) => {
        const { counts } = report;
        for (const device of asTimeAllows(managed.slice(done, done + devicesInStep))) {
          counts[await bringIn(context, device, current)] += 1;
          done += 1;
        }
        counts.unchanged = Math.max(0, done - counts.created - counts.updated);
        return { done, total: managed.length, report };
      });
    }
    await job.step(async (context) => {
      report.counts.gone += await letGo(context, ids);
      return { report };
    });
  },

  async ended({ db, audit, now }, { state, report, failure }) {
    const [counts = null, problem = null] = [report?.counts, failure?.message];
    const lastSync: IntuneSync = { endedAt: isoTime(now), state, counts, problem };
    await db
      .updateTable('intuneConnections')
      .set({ lastSync: JSON.stringify(lastSync) })
      .execute();
    audit({
      event: 'intuneSyncEnded',
      failure: failure?.error,
      detail: {
        ...counts,
        problem: failure?.message,
        cancelled: state === 'cancelled' || undefined,
      },
    });
  },
};

export const runningSync = ({ db }: ReadContext): Promise<JobRow | undefined> =>
  db
    .selectFrom('jobs')
    .selectAll()
    .where('kind', '=', intuneJob.name)
    .where('state', '=', 'running')
    .executeTakeFirst();

export function startSync(context: WriteContext): Promise<JobRow> {
  context.audit({ event: 'intuneSyncStarted' });
  return startJob(context, intuneJob, null);
}

/** Not before someone has run the first. */
export const syncIntuneWhenDue: ScheduledTask = async (context, { now }) => {
  const endedAt = (await readIntune(context))?.lastSync?.endedAt;
  const isDue = endedAt && Math.abs(now - Date.parse(endedAt)) >= hours(intuneEveryHours);
  if (isDue && (await isCompanyActive(context)) && !(await runningSync(context)))
    await startSync(context);
};

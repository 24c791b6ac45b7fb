import path from 'node:path';
import { readCompany } from '#service/platform/companies';
import {
  hours,
  minutes,
  startJob,
  type ScheduledTask,
  type JobKind,
  type ReadContext,
} from '#service/platform/core';
import { backupNameOn, dropOldSafetyCopies, keepNewest, makeUsualFolder } from './folder.ts';
import { writeBackup, type Store } from './make.ts';
import { passwordOwner, scheduleOf } from './schedule.ts';

/** The keyring comes with each call's context. */
export type Source = Omit<Store, 'keyring'>;

export type BackupJob = JobKind<null, { fileName: string }>;

export const backupJobName = 'backups.make';

const progressEveryMs = 500;

export async function isBackingUp({ db }: ReadContext): Promise<boolean> {
  const running = db.selectFrom('jobs').select('id').where('state', '=', 'running');
  return (await running.where('kind', '=', backupJobName).executeTakeFirst()) !== undefined;
}

export function backupJob(source: Source): BackupJob {
  return {
    name: backupJobName,
    permission: 'installation.manage',
    async run(job) {
      if (job.report) return;
      const context = job.read();
      const { companyId, keyring, now } = context;
      const schedule = await context.db
        .selectFrom('backupSchedules')
        .selectAll()
        .executeTakeFirstOrThrow();
      const folder = schedule.folder ?? (await makeUsualFolder(source.location));
      const shelf = { folder, companyId };
      const fileName = backupNameOn(shelf, now);
      let toldAt = -Infinity;
      const { bytes, rows } = await writeBackup(
        { ...source, keyring },
        {
          file: path.join(folder, fileName),
          now,
          password: keyring.open(schedule.sealedPassword, passwordOwner),
          isGenerated: schedule.phrase !== null,
          async onProgress(progress) {
            if (performance.now() - toldAt < progressEveryMs) return;
            await job.progress(progress);
            toldAt = performance.now();
          },
        },
      );
      const deleted = (await keepNewest(shelf, schedule.keep, now)).join(', ') || undefined;
      await job.step(async ({ db, audit }) => {
        await db
          .updateTable('backupSchedules')
          .set({ lastMadeAt: now, lastFailure: null })
          .execute();
        audit({ event: 'backupMade', detail: { file: fileName, rows, bytes, deleted } });
        return { done: rows, total: rows, report: { fileName } };
      });
    },
    async ended({ db, audit }, { failure }) {
      if (!failure) return;
      await db.updateTable('backupSchedules').set({ lastFailure: failure.message }).execute();
      audit({ event: 'backupMade', failure: failure.error, detail: failure.details });
    },
  };
}

export function backupTask({ location }: Source, kind: BackupJob): ScheduledTask {
  return async (context, clock) => {
    if ((await readCompany(context)).runsInstallation !== 1) return;
    await dropOldSafetyCopies(location, context.now);
    const { everyHours, lastMadeAt } = await scheduleOf(context);
    if (!everyHours || (await isBackingUp(context))) return;
    // Tasks run hourly, so without the allowance each backup would be an hour later than the last.
    // One that is dated ahead was made under a wrong clock, and says nothing of when the next is due.
    const age = clock.now - (lastMadeAt ?? 0);
    if (age >= hours(everyHours) - minutes(30) || age < -minutes(10))
      await startJob(context, kind, null);
  };
}

import path from 'node:path';
import type { BackupSchedule } from '../../contract/backups/index.ts';
import { refusal } from '../../contract/core/index.ts';
import { readCompany } from '../companies/index.ts';
import {
  hours,
  minutes,
  startJob,
  type Chore,
  type JobKind,
  type ReadContext,
} from '../core/index.ts';
import { backupNameOn, dropOldSafetyCopies, keepNewest, makeUsualFolder } from './folder.ts';
import { writeBackup, type Store } from './make.ts';

export type ScheduleRow = BackupSchedule & {
  sealedPassword: string;
  lastMadeAt: number | null;
  lastFailure: string | null;
};

declare module '../core/database/tables.ts' {
  interface CompanyTables {
    /** One row, in the company that runs the installation, once it has chosen a password. */
    backupSchedules: ScheduleRow;
  }
}

/** The keyring comes with each call's context. */
export type Source = Omit<Store, 'keyring'>;

export type BackupJob = JobKind<null, { fileName: string }>;

export const backupJobName = 'backups.make';
export const passwordOwner = 'backup password';

const progressEveryMs = 500;

export const readSchedule = ({ db }: ReadContext): Promise<ScheduleRow | undefined> =>
  db.selectFrom('backupSchedules').selectAll().executeTakeFirst();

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
      const schedule = await readSchedule(context);
      if (!schedule) throw refusal('backupPasswordNeeded');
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
          async onProgress(progress) {
            if (performance.now() - toldAt < progressEveryMs) return;
            await job.progress(progress);
            toldAt = performance.now();
          },
        },
      );
      const deleted = (await keepNewest(shelf, schedule.keep, fileName)).join(', ') || undefined;
      await job.step(async ({ db, audit }) => {
        await db
          .updateTable('backupSchedules')
          .set({ lastMadeAt: now, lastFailure: null })
          .execute();
        audit({ event: 'backupMade', detail: { file: fileName, rows, bytes, deleted } });
        return { done: rows, report: { fileName } };
      });
    },
    async ended({ db, audit }, { failure }) {
      if (!failure) return;
      await db.updateTable('backupSchedules').set({ lastFailure: failure.message }).execute();
      audit({ event: 'backupMade', failure: failure.error, detail: failure.details });
    },
  };
}

export function backupChore({ location }: Source, kind: BackupJob): Chore {
  return async (context) => {
    if ((await readCompany(context)).runsInstallation !== 1) return;
    await dropOldSafetyCopies(location, context.now);
    const schedule = await readSchedule(context);
    if (!schedule?.everyHours || (await isBackingUp(context))) return;
    // Chores come hourly, so without the allowance each backup would be an hour later than the last.
    const dueAt = (schedule.lastMadeAt ?? 0) + hours(schedule.everyHours) - minutes(30);
    if (context.now >= dueAt) await startJob(context, kind, null);
  };
}

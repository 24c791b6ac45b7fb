import { open } from 'node:fs/promises';
import path from 'node:path';
import { backups, type BackupSchedule } from '../../contract/backups/index.ts';
import { invalidFields, message, refusal } from '../../contract/core/index.ts';
import { runsInstallation } from '../companies/index.ts';
import {
  changesBetween,
  handle,
  hours,
  minutes,
  startJob,
  type Chore,
  type DatabaseLocation,
  type Handler,
  type JobKind,
  type ReadContext,
  type WriteContext,
} from '../core/index.ts';
import { presentJob } from '../jobs/index.ts';
import { keepNewest, listBackups, nameAt, usualFolder } from './folder.ts';
import { makeBackup } from './make.ts';

type ScheduleRow = BackupSchedule & {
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

const passwordOwner = 'backup password';
const jobName = 'backups.make';
const partSize = 512 * 1024;

const readSchedule = ({ db }: ReadContext): Promise<ScheduleRow | undefined> =>
  db.selectFrom('backupSchedules').selectAll().executeTakeFirst();

const runningJob = ({ db }: ReadContext) =>
  db.selectFrom('jobs').selectAll().where((row) => row.and({ kind: jobName, state: 'running' })).executeTakeFirst();

async function demandOperator(context: ReadContext): Promise<void> {
  if (!(await runsInstallation(context))) throw refusal('forbidden');
}

export async function countFailingBackups(context: ReadContext): Promise<number> {
  return Number(Boolean((await readSchedule(context))?.lastFailure));
}

export function backingUp(location: DatabaseLocation): { kind: JobKind; chore: Chore; handlers: Handler[] } {
  const folderOf = (row: ScheduleRow | undefined): string => row?.folder ?? usualFolder(location);

  const kind: JobKind<null, { fileName: string }> = {
    name: jobName,
    permission: 'installation.manage',
    async run(job) {
      if (job.report) return;
      const context = job.read();
      const row = await readSchedule(context);
      if (!row) throw refusal('backupPasswordNeeded');
      const fileName = nameAt(context.now);
      let toldAt = performance.now();
      const { bytes, rows } = await makeBackup(location, context.keyring, {
        ...{ file: path.join(folderOf(row), fileName), now: context.now },
        password: context.keyring.open(row.sealedPassword, passwordOwner),
        async onProgress(progress) {
          if (performance.now() - toldAt < 500) return;
          await job.progress(progress);
          toldAt = performance.now();
        },
      });
      await job.step(async ({ db, audit, now }) => {
        await db.updateTable('backupSchedules').set({ lastMadeAt: now, lastFailure: null }).execute();
        audit({ event: 'backupMade', detail: { file: fileName, rows, bytes } });
        return { report: { fileName } };
      });
      await keepNewest(folderOf(row), row.keep);
    },
    async ended({ db, audit }, { failure }) {
      if (!failure) return;
      await db.updateTable('backupSchedules').set({ lastFailure: failure.message }).execute();
      audit({ event: 'backupMade', failure: failure.error, detail: failure.details });
    },
  };

  const chore: Chore = async (context) => {
    const row = await readSchedule(context);
    if (!row?.everyHours || (await runningJob(context))) return;
    // Chores come hourly, so without the allowance each backup would be an hour later than the last.
    if (context.now >= (row.lastMadeAt ?? 0) + hours(row.everyHours) - minutes(30))
      await startJob(context, kind, null);
  };

  async function save(
    { password, ...schedule }: BackupSchedule & { password?: string | undefined },
    context: WriteContext,
  ) {
    await demandOperator(context);
    const before = await readSchedule(context);
    if (schedule.folder && !path.isAbsolute(schedule.folder))
      throw invalidFields({ folder: message('fields', 'backupFolder') });
    const sealedPassword = password ? context.keyring.seal(password, passwordOwner) : before?.sealedPassword;
    if (!sealedPassword) throw refusal('backupPasswordNeeded', {}, 'password');
    const row = { ...schedule, sealedPassword };
    await context.db
      .insertInto('backupSchedules')
      .values(row)
      .onConflict((conflict) => conflict.column('companyId' as 'keep').doUpdateSet(row))
      .execute();
    context.audit({
      changes: changesBetween(before ?? {}, schedule),
      detail: { newPassword: password ? true : undefined },
    });
    return {};
  }

  const handlers = [
    handle(backups.overview, async (_, context) => {
      await demandOperator(context);
      const row = await readSchedule(context);
      return {
        schedule: row ?? null,
        usualFolder: usualFolder(location),
        lastFailure: row?.lastFailure ?? null,
        files: await listBackups(folderOf(row)),
      };
    }),

    handle(backups.saveSchedule, save),

    handle(backups.start, async (_, context) => {
      await demandOperator(context);
      if (!(await readSchedule(context))) throw refusal('backupPasswordNeeded');
      if (await runningJob(context)) throw refusal('backupRunning');
      context.audit({});
      return presentJob(context, await startJob(context, kind, null));
    }),

    handle(backups.download, async ({ fileName, start }, context) => {
      await demandOperator(context);
      const file = path.join(folderOf(await readSchedule(context)), fileName);
      await using source = await open(file).catch(() => Promise.reject(refusal('fileNotFound')));
      const { buffer, bytesRead } = await source.read(Buffer.alloc(partSize), 0, partSize, start);
      if (start === 0) context.audit({ detail: { file: fileName } });
      const content = buffer.toString('base64', 0, bytesRead);
      return { content, next: bytesRead === partSize ? start + partSize : null };
    }),

    handle(backups.beginRestore, async (_, context) => {
      await demandOperator(context);
      context.audit({});
      return {};
    }),
  ];
  return { kind, chore, handlers };
}

import { access, constants, open, stat } from 'node:fs/promises';
import path from 'node:path';
import { backups } from '../../contract/backups/index.ts';
import { invalidFields, message, refusal } from '../../contract/core/index.ts';
import { runsInstallation } from '../companies/index.ts';
import {
  changesBetween,
  handle,
  handleInSteps,
  startJob,
  type Chore,
  type Handler,
  type JobKind,
  type ReadContext,
} from '../core/index.ts';
import { presentJob } from '../jobs/index.ts';
import { listBackups, usualFolder } from './folder.ts';
import {
  backupChore,
  backupJob,
  isBackingUp,
  passwordOwner,
  readSchedule,
  type Source,
} from './job.ts';
import { refuseIfWeakForBackups } from './password.ts';

const partSize = 512 * 1024;

async function demandOperator(context: ReadContext): Promise<void> {
  if (!(await runsInstallation(context))) throw refusal('forbidden');
}

async function isWritableFolder(folder: string): Promise<boolean> {
  try {
    await access(folder, constants.W_OK);
    return path.isAbsolute(folder) && (await stat(folder)).isDirectory();
  } catch {
    return false;
  }
}

const saveSchedule = handleInSteps(
  backups.saveSchedule,
  async ({ password, ...schedule }, reading) => {
    await demandOperator(reading);
    if (schedule.folder && !(await isWritableFolder(schedule.folder)))
      throw invalidFields({ folder: message('fields', 'backupFolder') });
    if (password) await refuseIfWeakForBackups(reading, password);

    return async (context) => {
      const { db, keyring, audit } = context;
      const before = await readSchedule(context);
      const sealedPassword = password
        ? keyring.seal(password, passwordOwner)
        : before?.sealedPassword;
      if (!sealedPassword) throw refusal('backupPasswordNeeded', {}, 'password');
      const row = { ...schedule, sealedPassword };
      await (
        before
          ? db.updateTable('backupSchedules').set(row)
          : db.insertInto('backupSchedules').values(row)
      ).execute();
      audit({
        changes: changesBetween(before ?? {}, schedule),
        detail: { newPassword: password ? true : undefined },
      });
      return {};
    };
  },
);

export function backingUp(source: Source): { kind: JobKind; chore: Chore; handlers: Handler[] } {
  const kind = backupJob(source);
  const folderIn = async (context: ReadContext): Promise<string> =>
    (await readSchedule(context))?.folder ?? usualFolder(source.location);

  const handlers = [
    saveSchedule,

    handle(backups.overview, async (_, context) => {
      await demandOperator(context);
      const schedule = await readSchedule(context);
      return {
        schedule: schedule ?? null,
        usualFolder: usualFolder(source.location),
        lastFailure: schedule?.lastFailure ?? null,
        files: await listBackups({ folder: await folderIn(context), companyId: context.companyId }),
      };
    }),

    handle(backups.start, async (_, context) => {
      await demandOperator(context);
      if (!(await readSchedule(context))) throw refusal('backupPasswordNeeded');
      if (await isBackingUp(context)) throw refusal('backupRunning');
      context.audit({});
      return presentJob(context, await startJob(context, kind, null));
    }),

    handleInSteps(backups.download, async ({ fileName, start }, context) => {
      await demandOperator(context);
      await using file = await open(path.join(await folderIn(context), fileName)).catch(() => {
        throw refusal('backupNotFound', { file: fileName });
      });
      const { buffer, bytesRead } = await file.read(Buffer.alloc(partSize), 0, partSize, start);
      const content = buffer.toString('base64', 0, bytesRead);
      return ({ audit }) => {
        // Not only at 0, since the first bytes of every backup are the same.
        if (start < partSize) audit({ detail: { file: fileName } });
        return Promise.resolve({ content, next: bytesRead === partSize ? start + partSize : null });
      };
    }),

    handle(backups.beginRestore, async ({ fileName }, context) => {
      await demandOperator(context);
      context.audit({ detail: { file: fileName } });
      return {};
    }),
  ];
  return { kind, chore: backupChore(source, kind), handlers };
}

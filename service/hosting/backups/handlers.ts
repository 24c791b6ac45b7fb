import { access, constants, open, stat } from 'node:fs/promises';
import path from 'node:path';
import { backups } from '#contract/hosting/backups';
import { invalidFields, message, refusal } from '#contract/platform/core';
import { runsInstallation } from '#service/platform/companies';
import {
  changesBetween,
  handle,
  handleInSteps,
  startJob,
  type ScheduledTask,
  type Handler,
  type JobKind,
  type ReadContext,
} from '#service/platform/core';
import { presentJob } from '#service/platform/jobs';
import { listBackups, usualFolder } from './folder.ts';
import { backupTask, backupJob, isBackingUp, type Source } from './job.ts';
import { refuseIfWeakForBackups } from './password.ts';
import { reviewHandlers } from './review.ts';
import {
  isStale,
  passwordOwner,
  readSchedule,
  recoveryPhraseIn,
  scheduleOf,
  staysOnDisk,
  updateSchedule,
} from './schedule.ts';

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
  async ({ password, isCopiedElsewhere, ...schedule }, reading) => {
    await demandOperator(reading);
    if (schedule.folder && !(await isWritableFolder(schedule.folder)))
      throw invalidFields({ folder: message('fields', 'backupFolder') });
    if (password) await refuseIfWeakForBackups(reading, password);

    return async (context) => {
      const before = await readSchedule(context);
      const after = {
        ...schedule,
        isCopiedElsewhere: isCopiedElsewhere ?? before.isCopiedElsewhere === 1,
      };
      await updateSchedule(context, {
        ...after,
        isCopiedElsewhere: Number(after.isCopiedElsewhere),
        ...(password && {
          sealedPassword: context.keyring.seal(password, passwordOwner),
          phrase: null,
        }),
      });
      context.audit({
        changes: changesBetween(
          { ...before, isCopiedElsewhere: before.isCopiedElsewhere === 1 },
          after,
        ),
        detail: { newPassword: password ? true : undefined },
      });
    };
  },
);

export function backingUp(source: Source): {
  kind: JobKind;
  task: ScheduledTask;
  handlers: Handler[];
} {
  const kind = backupJob(source);
  const folderIn = async (context: ReadContext): Promise<string> =>
    (await readSchedule(context)).folder ?? usualFolder(source.location);

  const handlers = [
    saveSchedule,
    ...reviewHandlers,

    handle(backups.showPhrase, async (_, context) => {
      await demandOperator(context);
      context.audit({});
      return { recoveryPhrase: recoveryPhraseIn(context, await scheduleOf(context)) };
    }),

    handle(backups.confirmPhrase, async (_, context) => {
      await demandOperator(context);
      if (!(await scheduleOf(context)).phrase) throw refusal('noRecoveryPhrase');
      await updateSchedule(context, { phrase: 'kept' });
      context.audit({});
    }),

    handle(backups.overview, async (_, context) => {
      await demandOperator(context);
      const schedule = await readSchedule(context);
      return {
        schedule: { ...schedule, isCopiedElsewhere: schedule.isCopiedElsewhere === 1 },
        phrase: schedule.phrase,
        isStale: await isStale(context, schedule),
        staysOnDisk: await staysOnDisk(context, source.location, schedule),
        usualFolder: usualFolder(source.location),
        lastFailure: schedule.lastFailure,
        files: await listBackups(
          { folder: await folderIn(context), companyId: context.companyId },
          context.now,
        ),
      };
    }),

    handle(backups.start, async (_, context) => {
      await demandOperator(context);
      await scheduleOf(context);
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
      return async (writing) => {
        // Not only at 0, since the first bytes of every backup are the same.
        if (start < partSize) writing.audit({ detail: { file: fileName } });
        const next = bytesRead === partSize ? start + partSize : null;
        if (next === null) await updateSchedule(writing, { lastCopiedAt: writing.now });
        return { content, next };
      };
    }),

    handle(backups.beginRestore, async ({ fileName }, context) => {
      await demandOperator(context);
      context.audit({ detail: { file: fileName } });
    }),
  ];
  return { kind, task: backupTask(source, kind), handlers };
}

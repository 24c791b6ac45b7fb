import type { Feature } from '#service/feature';
import { backupAttention } from './attention.ts';
import { backingUp } from './handlers.ts';
import { sealedBackupPasswords } from './schedule.ts';

export type { TableRules } from './carry-over/index.ts';
export { copyBeforeUpgrade, removeLeftovers } from './folder.ts';
export { writeBackup, type BackupMade, type BackupOrder } from './make.ts';
export { removeOwnPartFiles } from './part-files.ts';
export * from './password.ts';
export * from './restore.ts';
export * from './rotate.ts';
export { isOnOwnDisk, recoveryPhraseOf, updateSchedule } from './schedule.ts';

export const backupsFeature: Feature = {
  tables: { backupSchedules: 'later', lastRestores: 'later', undoneRows: 'later' },
  sealedColumns: [sealedBackupPasswords],
  start({ runtime, migrations }) {
    const { location } = runtime;
    const { handlers, kind, task } = backingUp({ location, migrations });
    return {
      handlers,
      serviceJobKinds: [kind],
      scheduledTasks: { backup: task },
      attention: backupAttention(location),
    };
  },
};

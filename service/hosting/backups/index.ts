export * from './attention.ts';
export { copyBeforeUpgrade, removeLeftovers } from './folder.ts';
export * from './handlers.ts';
export { writeBackup, type BackupMade, type BackupOrder } from './make.ts';
export { removeOwnPartFiles } from './part-files.ts';
export * from './password.ts';
export * from './restore.ts';
export * from './rotate.ts';
export {
  isOnOwnDisk,
  recoveryPhraseOf,
  sealedBackupPasswords,
  updateSchedule,
} from './schedule.ts';

export * from './attention.ts';
export { copyBeforeUpgrade } from './folder.ts';
export * from './handlers.ts';
export { writeBackup, type BackupMade, type BackupOrder } from './make.ts';
export * from './password.ts';
export * from './restore.ts';
export * from './rotate.ts';

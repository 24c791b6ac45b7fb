import { readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { backupFileName, type BackupFile } from '../../contract/backups/index.ts';
import { isoTime, type DatabaseLocation, type Keyring } from '../core/index.ts';
import { makeBackup } from './make.ts';

export const usualFolder = ({ file }: DatabaseLocation): string => path.join(path.dirname(file), 'backups');

export const nameAt = (now: number): string =>
  `lanyard-${isoTime(now).replace(/[-:]|\.\d+/g, '')}.backup`;

/** Newest first. Nothing else in the folder is ever listed, given out or deleted. */
export async function listBackups(folder: string): Promise<BackupFile[]> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => backupFileName.safeParse(name).success);
  const files = names.sort().reverse().map(async (fileName) => ({
    fileName,
    madeAt: fileName.replace(/\D+(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)Z.*/, '$1-$2-$3T$4:$5:$6Z'),
    bytes: (await stat(path.join(folder, fileName)).catch(() => undefined))?.size ?? 0,
  }));
  return Promise.all(files);
}

export async function keepNewest(folder: string, count: number): Promise<void> {
  for (const { fileName } of (await listBackups(folder)).slice(count))
    await rm(path.join(folder, fileName), { force: true });
}

/** Nobody is there to choose a password, so the data key serves. Each copy replaces the last. */
export async function copyBeforeUpgrade(
  location: DatabaseLocation,
  keyring: Keyring,
  dataKey: Uint8Array,
): Promise<void> {
  const file = path.join(usualFolder(location), 'before-upgrade.backup');
  const password = Buffer.from(dataKey).toString('base64');
  await makeBackup(location, keyring, { file, password, now: Date.now() });
}

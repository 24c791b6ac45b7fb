import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { backupFileName, safetyCopyDays, type BackupFile } from '#contract/hosting/backups';
import { refusal } from '#contract/platform/core';
import { days, isoTime, minutes, type DatabaseLocation } from '#service/platform/core';
import { causeOf } from './file.ts';
import { writeBackup, type Store } from './make.ts';
import { removeAbandonedParts } from './part-files.ts';

export const usualFolder = ({ file }: DatabaseLocation): string =>
  path.join(path.dirname(file), 'backups');

/** A folder that someone chose is never made, since it may be a share that is not mounted. */
export async function makeUsualFolder(location: DatabaseLocation): Promise<string> {
  const folder = usualFolder(location);
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw refusal('backupNotWritten', { file: folder, cause: causeOf(error) });
  });
  return folder;
}

const stampOf = (now: number): string => isoTime(now).replace(/[-:]|\.\d+/g, '');

const timeIn = (name: string): string =>
  name.replace(/\D+(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)Z.*/, '$1-$2-$3T$4:$5:$6.000Z');

export const namesIn = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);

/** Installations can share a folder, so each marks its files by the company that runs it. */
export interface Shelf {
  folder: string;
  companyId: string;
}

const endingOf = ({ companyId }: Shelf): string => `-${companyId.slice(-8)}.backup`;

export const backupNameOn = (shelf: Shelf, now: number): string =>
  `lanyard-${stampOf(now)}${endingOf(shelf)}`;

const isOwn = (shelf: Shelf, name: string): boolean =>
  backupFileName.safeParse(name).success && name.endsWith(endingOf(shelf));

/** Newest first, and last those that a wrong clock dated ahead. Nothing else in the folder is ever listed. */
export async function listBackups(shelf: Shelf, now: number): Promise<BackupFile[]> {
  const { folder } = shelf;
  const names = (await namesIn(folder)).filter((name) => isOwn(shelf, name));
  const isAhead = (name: string): number => Number(Date.parse(timeIn(name)) > now + minutes(10));
  const files = names
    .sort()
    .reverse()
    .sort((first, second) => isAhead(first) - isAhead(second))
    .map(async (fileName) => ({
      fileName,
      madeAt: timeIn(fileName),
      bytes: (await stat(path.join(folder, fileName)).catch(() => undefined))?.size ?? 0,
    }));
  return Promise.all(files);
}

/** Gives the backups that it deleted. */
export async function keepNewest(shelf: Shelf, count: number, now: number): Promise<string[]> {
  const { folder } = shelf;
  await removeAbandonedParts(folder, (name) => isOwn(shelf, name));
  const justMade = backupNameOn(shelf, now);
  const others = (await listBackups(shelf, now)).filter(({ fileName }) => fileName !== justMade);
  const deleted: string[] = [];
  // A folder that lets nothing be deleted is a good place for backups, and no failure.
  for (const { fileName } of others.slice(count - 1))
    await rm(path.join(folder, fileName)).then(
      () => deleted.push(fileName),
      () => undefined,
    );
  return deleted;
}

/** Those of a backup or a restore that was killed. */
export async function removeLeftovers(location: DatabaseLocation): Promise<void> {
  await removeAbandonedParts(path.dirname(location.file), () => false);
  await removeAbandonedParts(usualFolder(location), isSafetyCopy);
}

export const isSafetyCopy = (name: string): boolean => /^before-(upgrade|restore)-/.test(name);

export const passwordFor = (dataKey: Uint8Array): string => Buffer.from(dataKey).toString('base64');

type Occasion = 'upgrade' | 'restore';

/** Without an extension. */
export async function safetyCopyPath(
  location: DatabaseLocation,
  occasion: Occasion,
  now: number,
): Promise<string> {
  const folder = await makeUsualFolder(location);
  const taken = await namesIn(folder);
  for (let time = now; ; time += 1000) {
    const name = `before-${occasion}-${stampOf(time)}`;
    if (!taken.some((other) => other.startsWith(name))) return path.join(folder, name);
  }
}

/** Nobody is there to choose a password, so the data key serves. */
export async function copyAside(
  store: Store,
  dataKey: Uint8Array,
  occasion: Occasion,
  now: number,
): Promise<string> {
  const file = `${await safetyCopyPath(store.location, occasion, now)}.backup`;
  await writeBackup(store, { file, password: passwordFor(dataKey), isGenerated: true, now });
  return file;
}

/** Each replaces the last, or a start that fails and is tried over and over would fill the disk. */
export async function copyBeforeUpgrade(
  store: Store,
  dataKey: Uint8Array,
  now: number,
): Promise<void> {
  const { dir, base } = path.parse(await copyAside(store, dataKey, 'upgrade', now));
  for (const name of await namesIn(dir))
    if (/^before-upgrade-\w+\.backup$/.test(name) && name !== base)
      await rm(path.join(dir, name), { force: true });
}

/** They hold templates and people that may since have been destroyed, and nobody asked for them. */
export async function dropOldSafetyCopies(location: DatabaseLocation, now: number): Promise<void> {
  const folder = usualFolder(location);
  for (const name of await namesIn(folder))
    if (isSafetyCopy(name) && Date.parse(timeIn(name)) < now - days(safetyCopyDays))
      await rm(path.join(folder, name)).catch(() => undefined);
}

// A file is written under another name until it is whole. That name says who is writing it, so that
// what a killed program left can be told from what a running one still needs.
import { createHash, randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import path from 'node:path';
import { hours } from '#service/platform/core';

const thisHost = createHash('sha256').update(hostname()).digest('hex').slice(0, 6);
const partName = /^(.+\.(?:(\w{6})-(\d+)-)?\w{8}\.part)(-wal|-shm|-journal)?$/;
const inUse = new Set<string>();

/** With those that SQLite keeps beside a database. */
export const sideFiles = ['-wal', '-shm', ''];

export function removeWithSideFiles(file: string): void {
  for (const end of sideFiles) rmSync(file + end, { force: true });
}

function release(part: string): void {
  inUse.delete(part);
  try {
    removeWithSideFiles(part);
  } catch {
    // The folder has gone, or lets nothing be deleted. The cause that matters is reported already.
  }
}

/** For a program that is told to stop. */
export const removeOwnPartFiles = (): void => inUse.forEach(release);

/** Whatever is still under that name when the scope ends is removed. */
export function partFileFor(file: string): Disposable & { path: string } {
  const part = `${file}.${thisHost}-${process.pid}-${randomBytes(4).toString('hex')}.part`;
  inUse.add(part);
  return { path: part, [Symbol.dispose]: () => release(part) };
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

async function isAbandoned(file: string, isOwn: (name: string) => boolean): Promise<boolean> {
  const [, part, host, pid] = partName.exec(file) ?? [];
  if (!part) return file.includes('.db.restoring');
  if (!host) return isOwn(path.basename(part).replace(/\.\w{8}\.part$/, ''));
  if (inUse.has(part)) return false;
  if (host === thisHost && (Number(pid) === process.pid || !isRunning(Number(pid)))) return true;
  return (await stat(file)).mtimeMs < Date.now() - hours(6);
}

/** A part that does not name its writer goes only if `isOwn` knows the file that it was to become. */
export async function removeAbandonedParts(
  folder: string,
  isOwn: (name: string) => boolean,
): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const file = path.join(folder, name);
    if (await isAbandoned(file, isOwn).catch(() => false)) await rm(file).catch(() => undefined);
  }
}

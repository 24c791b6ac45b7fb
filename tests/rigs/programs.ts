import { existsSync, statfsSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';

export const root = path.resolve(import.meta.dirname, '../..');

export function findProgram(name, extraFolders = []) {
  const folders = [
    ...process.env.PATH.split(path.delimiter),
    '/usr/sbin',
    '/sbin',
    ...extraFolders,
  ];
  return folders.map((folder) => path.join(folder, name)).find((file) => existsSync(file));
}

/** A missing rig skips its tests on a person's machine. In CI it is a failure. */
export function skipReason(isAvailable, rig) {
  if (isAvailable) return undefined;
  if (process.env.CI === 'true') throw new Error(`This test needs ${rig}.`);
  return `Needs ${rig}.`;
}

export async function occupyPort(port = 0) {
  const server = createServer((socket) => socket.destroy());
  await new Promise((resolve) => server.listen(port, '127.0.0.1', resolve));
  return {
    port: server.address().port,
    release: () => new Promise((resolve) => server.close(resolve)),
  };
}

export async function freePort() {
  const { port, release } = await occupyPort();
  await release();
  return port;
}

export async function until(condition, what, timeoutMs = 15_000) {
  const deadline = performance.now() + timeoutMs;
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

/** A test's window is gone before most optimised code could repay the time that compiling it takes. */
export const shortLivedV8 =
  '--js-flags=--invocation-count-for-maglev=5000 --invocation-count-for-turbofan=50000';

/** For databases, which wait for the disk at every commit: in memory, where there is room. */
export function scratchFolder() {
  const inMemory = '/dev/shm';
  if (!existsSync(inMemory)) return tmpdir();
  const { bavail, bsize } = statfsSync(inMemory);
  return bavail * bsize > 4 * 2 ** 30 ? inMemory : tmpdir();
}

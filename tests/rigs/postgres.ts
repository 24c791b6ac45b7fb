// Starts a PostgreSQL server of its own in a temporary folder, for one run of the service tests.
import { execFile } from 'node:child_process';
import { chownSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { findProgram, freePort, scratchFolder, skipReason } from './programs.ts';

const debianFolder = '/usr/lib/postgresql';
const nobody = 65534;

function findControl() {
  const versions = existsSync(debianFolder) ? readdirSync(debianFolder) : [];
  return findProgram(
    'pg_ctl',
    versions.map((version) => path.join(debianFolder, version, 'bin')),
  );
}

export const postgresSkipReason = () =>
  skipReason(findControl(), 'PostgreSQL (the Debian package postgresql)');

/** One that is not durable is quicker, and must not be crashed. One that is `keptIn` a folder can be started again. */
export async function newPostgres({ isDurable, keptIn }) {
  const folder =
    keptIn ?? mkdtempSync(path.join(isDurable ? tmpdir() : scratchFolder(), 'lanyard-postgres-'));
  mkdirSync(folder, { recursive: true });
  // PostgreSQL refuses to run as root.
  const account = process.getuid?.() === 0 ? { uid: nobody, gid: nobody } : {};
  if (account.uid) chownSync(folder, nobody, nobody);
  const run = (...args) =>
    promisify(execFile)(findControl(), ['-D', 'data', ...args], { ...account, cwd: folder });

  const port = await freePort();
  const untroubled = ['fsync', 'synchronous_commit', 'full_page_writes', 'autovacuum', 'jit'];
  const settings = isDurable ? '' : untroubled.map((name) => `-c ${name}=off`).join(' ');
  const start = () =>
    run('start', '--wait', '-l', 'log', '-o', `-h 127.0.0.1 -p ${port} -k '' ${settings}`);
  const crash = () => run('stop', '-m', 'immediate');
  if (!existsSync(path.join(folder, 'data')))
    await run('init', '-o', '--username=lanyard --auth=trust --encoding=UTF8 --locale=C --no-sync');
  await start();
  return {
    url: `postgres://lanyard@127.0.0.1:${port}`,
    start,
    crash,
    stop: () => run('stop', '-m', 'fast'),
    async remove() {
      await crash().catch(() => undefined);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export default async function startPostgres(project) {
  const skipped = postgresSkipReason();
  if (skipped) {
    console.warn(`Skipping the service tests on PostgreSQL. ${skipped}`);
    project.provide('postgres', { skipped });
    return undefined;
  }
  const { url, remove } = await newPostgres({ isDurable: false });
  project.provide('postgres', { url });
  return remove;
}

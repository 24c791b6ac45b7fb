// Starts a PostgreSQL server of its own in a temporary folder, for one run of the service tests.
import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { findProgram, freePort, skipReason } from './programs.ts';

const debianFolder = '/usr/lib/postgresql';
const nobody = 65534;

export default async function startPostgres(project) {
  const versions = existsSync(debianFolder) ? readdirSync(debianFolder) : [];
  const control = findProgram(
    'pg_ctl',
    versions.map((version) => path.join(debianFolder, version, 'bin')),
  );
  const skipped = skipReason(control, 'PostgreSQL (the Debian package postgresql)');
  if (skipped) {
    console.warn(`Skipping the service tests on PostgreSQL. ${skipped}`);
    project.provide('postgres', { skipped });
    return undefined;
  }

  const folder = mkdtempSync(path.join(tmpdir(), 'lanyard-postgres-'));
  // PostgreSQL refuses to run as root.
  const account = process.getuid?.() === 0 ? { uid: nobody, gid: nobody } : {};
  if (account.uid) chownSync(folder, nobody, nobody);
  const run = (...args) =>
    execFileSync(control, ['-D', 'data', ...args], { ...account, cwd: folder, stdio: 'ignore' });

  const port = await freePort();
  run('init', '-o', '--username=lanyard --auth=trust --encoding=UTF8 --locale=C --no-sync');
  const untroubled = ['fsync', 'synchronous_commit', 'full_page_writes', 'autovacuum', 'jit'];
  const settings = untroubled.map((name) => `-c ${name}=off`).join(' ');
  run('start', '--wait', '-l', 'log', '-o', `-h 127.0.0.1 -p ${port} -k '' ${settings}`);
  project.provide('postgres', { url: `postgres://lanyard@127.0.0.1:${port}` });

  return () => {
    run('stop', '-m', 'immediate');
    rmSync(folder, { recursive: true, force: true });
  };
}

import Sqlite from 'better-sqlite3';
import { SqliteAdapter, SqliteDialect, type Dialect } from 'kysely';
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { refusal } from '#contract/platform/core';
import { patienceMs, smallCache } from './sqlite-connection.ts';
import { SharingDriver } from './sqlite-driver.ts';

/** Reading every page of a larger file would hold up the start. `lanyard doctor` checks any size. */
const largestCheckedAtStart = 32 * 1024 * 1024;

export function isDamage(error: unknown): boolean {
  return error instanceof Sqlite.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code);
}

/** Looks through a read-only connection, which cannot make the damage worse. */
function refuseIfDamaged(file: string, thorough: boolean): void {
  const size = statSync(file, { throwIfNoEntry: false })?.size;
  if (size === undefined) return;
  // SQLite would take an emptied file for a new database, and fill it.
  if (size === 0) throw refusal('databaseDamaged');
  const database = new Sqlite(file, { readonly: true });
  try {
    database.prepare('select count(*) from sqlite_schema').get();
    const checked = thorough || size <= largestCheckedAtStart;
    if (checked && database.pragma('quick_check(1)', { simple: true }) !== 'ok')
      throw refusal('databaseDamaged');
  } finally {
    database.close();
  }
}

const forEveryConnection = [
  // With this SQLite syncs at checkpoints alone. `LogSync` sees to each commit.
  'synchronous = NORMAL',
  'fullfsync = ON',
  'temp_store = MEMORY',
];

export const tuning = [
  'journal_mode = WAL',
  ...forEveryConnection,
  'foreign_keys = ON',
  // An import goes back to the same pages of each index at every step.
  'cache_size = -24000',
  // The driver has a thread do it.
  'wal_autocheckpoint = 0',
  `journal_size_limit = ${128 * 1024 * 1024}`,
];

/** Kysely would otherwise let only one caller at a time reach the driver. */
class SharingAdapter extends SqliteAdapter {
  override get supportsMultipleConnections(): boolean {
    return true;
  }
}

export function sqliteDialect(file: string, thorough: boolean): Dialect {
  refuseIfDamaged(file, thorough);
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  if (!statSync(file, { throwIfNoEntry: false }))
    writeFileSync(file, '', { flag: 'a', mode: 0o600 });

  const database = new Sqlite(file, { timeout: patienceMs });
  for (const setting of tuning) database.pragma(setting);

  const dialect = new SqliteDialect({ database });
  dialect.createAdapter = () => new SharingAdapter();
  dialect.createDriver = () =>
    new SharingDriver(database, [...forEveryConnection, smallCache, 'query_only = ON']);
  return dialect;
}

import Sqlite from 'better-sqlite3';
import {
  CompiledQuery,
  SqliteDialect,
  SqliteDriver,
  type DatabaseConnection,
  type Dialect,
  type SqliteDatabase,
} from 'kysely';
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { refusal } from '#contract/platform/core';

/** Reading every page of a larger file would hold up the start. `lanyard doctor` checks any size. */
const largestCheckedAtStart = 32 * 1024 * 1024;

/** Takes the write lock at once. A plain `begin` fails later if the command is writing too. */
class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }

  /** On a full disk SQLite has rolled back by itself, and a complaint about that would hide the cause. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    await super.rollbackTransaction(connection).catch((error: unknown) => {
      if (!String(error).includes('no transaction is active')) throw error;
    });
  }
}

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

export const tuning = [
  'journal_mode = WAL',
  // The default in WAL mode syncs only now and then, and a power cut would lose confirmed writes.
  'synchronous = FULL',
  'fullfsync = ON',
  'foreign_keys = ON',
  // 24 MB holds the index that a common search scans, at 100,000 people.
  'cache_size = -24000',
  // An import rewrites the same pages over and over. These keep most of that off the disk.
  'temp_store = MEMORY',
  'wal_autocheckpoint = 25000',
  `journal_size_limit = ${128 * 1024 * 1024}`,
];

const mostCachedStatements = 200;

/** Preparing a statement takes longer than running most of them. */
function withStatementCache(database: Sqlite.Database): SqliteDatabase {
  const statements = new Map<string, Sqlite.Statement<unknown[]>>();
  return {
    close: () => void database.close(),
    prepare(text) {
      const statement = statements.get(text) ?? database.prepare(text);
      // Put last again, so that the first is the one that has gone longest unused.
      statements.delete(text);
      statements.set(text, statement);
      const [stalest = ''] = statements.keys();
      if (statements.size > mostCachedStatements) statements.delete(stalest);
      return statement;
    },
  };
}

export function sqliteDialect(file: string, thorough: boolean): Dialect {
  refuseIfDamaged(file, thorough);
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  if (!statSync(file, { throwIfNoEntry: false }))
    writeFileSync(file, '', { flag: 'a', mode: 0o600 });

  const database = new Sqlite(file, { timeout: 10_000 });
  for (const setting of tuning) database.pragma(setting);

  const config = { database: withStatementCache(database) };
  const dialect = new SqliteDialect(config);
  dialect.createDriver = () => new ImmediateDriver(config);
  return dialect;
}

import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { statSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { refusal } from '#contract/platform/core';
import type { DatabaseLocation } from './connect.ts';
import { appliedMigrations } from './migrate.ts';
import { withConnection } from './snapshot.ts';
import { isDamage } from './sqlite.ts';
import type { Database } from './tables.ts';

/** In WAL mode every open connection holds a shared lock, even an idle one. */
function isFileInUse(file: string): boolean {
  if (!statSync(file, { throwIfNoEntry: false })?.size) return false;
  const database = new Sqlite(file, { timeout: 0 });
  try {
    database.exec('pragma locking_mode = exclusive; begin exclusive; rollback');
    return false;
  } catch (error) {
    if (isDamage(error)) return false;
    if (error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY')) return true;
    throw error;
  } finally {
    database.close();
  }
}

/** A service looks for jobs every few seconds, and so always has a connection. */
async function isServedElsewhere(database: Database): Promise<boolean> {
  if ((await appliedMigrations(database)).length === 0) return false;
  // Another account's connection shows its application's name, and not its type.
  const others = sql`select 1 from pg_stat_activity
    where datname = current_database() and pid <> pg_backend_pid()
    and (application_name = 'lanyard' or (usename = current_user and backend_type = 'client backend'))`;
  // A connection that has just been closed is listed for a moment longer.
  for (let tries = 0; tries < 5; tries += 1) {
    if ((await others.execute(database.installation)).rows.length === 0) return false;
    await pause(100);
  }
  return true;
}

/** For work that changes the keys, which a running service holds in memory. */
export async function refuseIfInUse(location: DatabaseLocation): Promise<void> {
  const isInUse = location.url
    ? await withConnection(location, isServedElsewhere)
    : isFileInUse(location.file);
  if (isInUse) throw refusal('databaseInUse');
}

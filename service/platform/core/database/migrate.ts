import { sql } from 'kysely';
import { refusal } from '#contract/platform/core';
import type { Database, InstallationDb } from './tables.ts';

export interface Migration {
  name: string;
  up(database: Database): Promise<void>;
}

/** Any number that other users of the database are unlikely to lock. */
const advisoryLock = 7_260_118;

export async function appliedMigrations({ engine, installation }: Database): Promise<string[]> {
  const lookup =
    engine === 'sqlite'
      ? sql`select 1 from sqlite_schema where name = 'migrations'`
      : sql`select 1 where to_regclass('migrations') is not null`;
  if ((await lookup.execute(installation)).rows.length === 0) return [];
  const rows = await installation.selectFrom('migrations').select('name').execute();
  return rows.map(({ name }) => name);
}

export async function pendingMigrations(
  database: Database,
  migrations: Migration[],
): Promise<Migration[]> {
  const applied = await appliedMigrations(database);
  if (applied.some((name) => !migrations.some((known) => known.name === name)))
    throw refusal('databaseTooNew');
  return migrations.filter(({ name }) => !applied.includes(name));
}

/** Until the transaction ends. On SQLite the transaction itself keeps other writers out. */
async function lockSchema({ engine, installation }: Database): Promise<void> {
  if (engine === 'sqlite') return;
  await sql`select pg_advisory_xact_lock(${advisoryLock})`.execute(installation);
  // The transaction stands idle while another connection takes the copy.
  await sql`set local idle_in_transaction_session_timeout = 0`.execute(installation);
}

/** Applies what is pending, inside the caller's transaction. */
export async function applyMigrations(database: Database, migrations: Migration[]): Promise<void> {
  const { installation } = database;
  await lockSchema(database);
  await installation.schema
    .createTable('migrations')
    .ifNotExists()
    .addColumn('name', 'text', (column) => column.primaryKey())
    .execute();

  // Asked under the lock, because another process may have got here first.
  for (const migration of await pendingMigrations(database, migrations)) {
    await migration.up(database);
    await installation.insertInto('migrations').values({ name: migration.name }).execute();
  }
}

/**
 * Applies what is pending, and `finish`, as one transaction. Kysely's own migrator uses none on
 * SQLite, where a crash would leave half a schema. Of several processes that start together, only
 * the one that migrates calls `takeCopy`.
 */
export async function migrate(
  database: Database,
  migrations: Migration[],
  finish: (installation: InstallationDb) => Promise<void>,
  takeCopy?: () => Promise<void>,
): Promise<void> {
  if ((await pendingMigrations(database, migrations)).length === 0) return;

  await database.installation.transaction().execute(async (installation) => {
    const locked = { engine: database.engine, installation };
    await lockSchema(locked);
    if ((await pendingMigrations(locked, migrations)).length > 0) await takeCopy?.();
    await applyMigrations(locked, migrations);
    await finish(installation);
  });
}

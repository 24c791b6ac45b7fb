// Makes the database that a restore replaces readable beside the restored one.
import { sql } from 'kysely';
import { isRefusal } from '#contract/platform/core';
import {
  applyMigrations,
  isDamage,
  migrate,
  ownTables,
  pendingMigrations,
  plainHandle,
  runAll,
  withConnection,
  type Database,
  type Migration,
} from '#service/platform/core';
import { partFileFor } from './part-files.ts';

/** Names one of its tables. */
export type Former = (table: string) => string;

export const isUnreadable = (error: unknown): boolean =>
  isDamage(error) || isRefusal(error, 'databaseDamaged', 'databaseTooNew');

/** On PostgreSQL, in the restore's transaction and before the tables are dropped. */
export async function setTablesAside(database: Database, migrations: Migration[]): Promise<Former> {
  await applyMigrations(database, migrations);
  for (const { name } of await ownTables(database, migrations))
    await runAll(database, [
      `create temporary table former_${name} on commit drop as select * from "${name}"`,
      `analyze former_${name}`,
    ]);
  return (table) => `former_${table}`;
}

/** On SQLite. The file is left as it is, so one from an older release is read through a copy. */
export async function withFileAttached<Value>(
  target: Database,
  file: string,
  migrations: Migration[],
  work: (former: Former) => Promise<Value>,
): Promise<Value> {
  using copy = partFileFor(file);
  const isOlder = await withConnection({ file }, async (database) => {
    if ((await pendingMigrations(database, migrations)).length === 0) return false;
    await sql`vacuum into ${copy.path}`.execute(database.installation);
    return true;
  });
  if (isOlder)
    await withConnection({ file: copy.path }, (database) =>
      migrate(database, migrations, () => Promise.resolve()),
    );

  await sql`attach ${isOlder ? copy.path : file} as former`.execute(plainHandle(target));
  return await work((table) => `former.${table}`).finally(() =>
    sql`detach former`.execute(plainHandle(target)),
  );
}

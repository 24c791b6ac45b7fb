import { existsSync, renameSync } from 'node:fs';
import { isRefusal, refusal } from '#contract/platform/core';
import {
  appliedMigrations,
  isDamage,
  loadKeyring,
  refuseIfInUse,
  withConnection,
  type Actor,
  type Database,
  type DatabaseLocation,
  type Migration,
} from '#service/platform/core';
import { readLines } from './file.ts';
import { copyAside, removeLeftovers, safetyCopyPath } from './folder.ts';
import {
  loadBackup,
  manifestIn,
  type Backup,
  type Loaded,
  type Loading,
  type Schema,
} from './load.ts';
import { partFileFor, removeWithSideFiles, sideFiles } from './part-files.ts';

export interface RestoreOrder {
  file: string;
  password: string;
  database: DatabaseLocation;
  /** The key that is to open the restored data. It must not make a new one when data exists. */
  dataKey: (facts: { dataExists: boolean }) => Promise<Uint8Array>;
  overwrites: boolean;
  actor: Actor;
  now: number;
  /** Stops the service that uses the old data. Without this, one that runs is a refusal. */
  stopService?: () => Promise<void>;
}

export interface Restored extends Loaded {
  madeAt: string;
  /** Where the data that was replaced is kept. */
  formerFile: string | null;
}

type Outcome = Omit<Restored, 'madeAt'>;

/** A damaged file counts, since much of it may be recoverable. */
async function holdsData(location: DatabaseLocation): Promise<boolean> {
  if (!location.url && !existsSync(location.file)) return false;
  try {
    return await withConnection(location, async (database) => {
      if ((await appliedMigrations(database)).length === 0) return false;
      const companies = database.installation.selectFrom('companies').select('companyId');
      return (await companies.executeTakeFirst()) !== undefined;
    });
  } catch (error) {
    if (isRefusal(error, 'databaseDamaged') || isDamage(error)) return true;
    throw error;
  }
}

/** Another program can hold a file against renaming, and the old data must then be where it was. */
function moveAllOrNone(moves: [from: string, to: string][]): void {
  const done: typeof moves = [];
  try {
    for (const move of moves) {
      renameSync(...move);
      done.unshift(move);
    }
  } catch (error) {
    for (const [from, to] of done) renameSync(to, from);
    throw error;
  }
}

/** A new file is filled beside the old one, which is touched only once that has succeeded. */
async function replaceFile(
  backup: Backup,
  loading: Loading,
  order: RestoreOrder,
  hadData: boolean,
): Promise<Outcome> {
  const { file } = order.database;
  using fresh = partFileFor(file);
  const formerFile = hadData
    ? `${await safetyCopyPath(order.database, 'restore', order.now)}.db`
    : null;
  const dataKey = hadData
    ? await order.dataKey({ dataExists: true }).catch(() => undefined)
    : undefined;
  const loaded = await withConnection({ file: fresh.path }, (target) =>
    loadBackup(target, backup, {
      ...loading,
      replaced: hadData ? { file, dataKey } : undefined,
      async beforeReplacing() {
        await order.stopService?.();
        await refuseIfInUse(order.database);
      },
    }),
  );
  await refuseIfInUse(order.database);
  if (!formerFile) removeWithSideFiles(file);
  const aside = sideFiles
    .filter((end) => existsSync(file + end))
    .map((end): [string, string] => [file + end, `${formerFile}${end}`]);
  moveAllOrNone([...aside, [fresh.path, file]]);
  return { ...loaded, formerFile };
}

/** A key that is not given is more often forgotten than lost, so nothing is dropped without a copy. */
async function copyTables(
  database: Database,
  migrations: Migration[],
  order: RestoreOrder,
): Promise<string> {
  try {
    const dataKey = await order.dataKey({ dataExists: true });
    const keyring = await loadKeyring(database.installation, dataKey);
    return await copyAside(
      { location: order.database, keyring, migrations },
      dataKey,
      'restore',
      order.now,
    );
  } catch (error) {
    throw isRefusal(error, 'dataKeyMissing', 'dataKeyWrong') ? refusal('restoreNeedsKey') : error;
  }
}

async function replaceTables(
  backup: Backup,
  loading: Loading,
  order: RestoreOrder,
  hadData: boolean,
): Promise<Outcome> {
  await order.stopService?.();
  await refuseIfInUse(order.database);
  return withConnection(order.database, async (target) => {
    const formerFile = hadData ? await copyTables(target, loading.migrations, order) : null;
    const replaced = hadData
      ? { file: order.database.file, dataKey: await order.dataKey({ dataExists: true }) }
      : undefined;
    return { ...(await loadBackup(target, backup, { ...loading, replaced })), formerFile };
  });
}

export async function restoreWith(schema: Schema, order: RestoreOrder): Promise<Restored> {
  const { file, database: location, actor, now } = order;
  await removeLeftovers(location);
  const hadData = await holdsData(location);
  if (hadData && !order.overwrites) throw refusal('restoreWouldOverwrite');
  // It is asked again at the last moment. This spares a long wait for the same answer.
  if (!order.stopService && !location.url) await refuseIfInUse(location);

  const lines = readLines(file, order.password);
  try {
    const manifest = manifestIn((await lines.next()).value, file, schema.migrations);
    const dataKey = (): Promise<Uint8Array> => order.dataKey({ dataExists: false });
    const loading = { ...schema, actor, now, dataKey };
    const replace = location.url ? replaceTables : replaceFile;
    return {
      madeAt: manifest.madeAt,
      ...(await replace({ file, manifest, lines }, loading, order, hadData)),
    };
  } finally {
    await lines.return(undefined);
  }
}

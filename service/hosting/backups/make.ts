import { randomBytes } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { productVersion } from '#contract/platform/core';
import {
  appliedMigrations,
  countRows,
  inSnapshot,
  isoTime,
  ownTables,
  rowsOf,
  storedName,
  withConnection,
  type Database,
  type DatabaseLocation,
  type Keyring,
  type Migration,
  type TableShape,
} from '#service/platform/core';
import { backupFormat, writeLines, type Manifest } from './file.ts';

/** A database that has been opened, and what it takes to read all of it. */
export interface Store {
  location: DatabaseLocation;
  keyring: Keyring;
  migrations: Migration[];
}

export interface BackupOrder {
  file: string;
  password: string;
  /** Nobody chose the password. */
  isGenerated?: boolean;
  now: number;
  /** It may reject, to stop the backup. */
  onProgress?: (progress: { done: number; total: number }) => Promise<void>;
}

export interface BackupMade {
  file: string;
  bytes: number;
  rows: number;
}

/** The manifest holds these two in another form. */
const inManifest = ['migrations', 'dataKeys'];

/** Their rows matter only to the instances that are running, and would mislead any others. */
const passingState = ['instances', 'rateCounts'];

/** Triggers fill them again, as a restore loads the other tables. */
export const countedTables = ['tallies', 'userMarks', 'rosterStamps'];

export async function backedUpTables(
  database: Database,
  migrations: Migration[],
): Promise<TableShape[]> {
  const leftOut = [...inManifest, ...passingState, ...countedTables].map(storedName);
  return (await ownTables(database, migrations)).filter(({ name }) => !leftOut.includes(name));
}

async function manifestOf(
  snapshot: Database,
  keyring: Keyring,
  tables: TableShape[],
  now: number,
): Promise<Manifest> {
  // A key of its own, so that a backup neither gives the live one away nor needs it.
  const dataKey = randomBytes(32);
  return {
    format: backupFormat,
    version: productVersion,
    madeAt: isoTime(now),
    migrations: await appliedMigrations(snapshot),
    dataKey: dataKey.toString('base64'),
    keys: keyring.wrappedBy(dataKey),
    tables: Object.fromEntries(
      tables.map(({ name, columns }) => [name, columns.map((one) => one.name)]),
    ),
  };
}

export async function writeBackup(
  { location, keyring, migrations }: Store,
  { file, password, isGenerated, now, onProgress }: BackupOrder,
): Promise<BackupMade> {
  const progress = { done: 0, total: 0 };
  async function* lines(snapshot: Database): AsyncGenerator {
    const tables = await backedUpTables(snapshot, migrations);
    // Apart from the snapshot, within which SQLite would count on the thread that answers sign-ins.
    if (onProgress)
      await withConnection(location, async (database) => {
        for (const table of tables) progress.total += await countRows(database, table);
      });
    yield await manifestOf(snapshot, keyring, tables, now);

    for (const table of tables) {
      for await (const batch of rowsOf(snapshot, table)) {
        const rows = batch.map((row) =>
          row.map((cell) =>
            cell instanceof Uint8Array ? Buffer.from(cell).toString('base64') : cell,
          ),
        );
        progress.done += rows.length;
        yield { table: table.name, rows };
        await onProgress?.({ ...progress, total: Math.max(progress.total, progress.done) });
      }
    }
  }
  await inSnapshot(location, (snapshot) =>
    writeLines(file, password, lines(snapshot), { isGenerated }),
  );
  return { file, bytes: (await stat(file)).size, rows: progress.done };
}

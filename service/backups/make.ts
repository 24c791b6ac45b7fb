import { randomBytes } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { productVersion } from '../../contract/core/index.ts';
import {
  appliedMigrations,
  inSnapshot,
  isoTime,
  listTables,
  rowsOf,
  type Database,
  type DatabaseLocation,
  type Keyring,
  type TableShape,
} from '../core/index.ts';
import { backupFormat, writeLines, type Manifest } from './file.ts';

export interface BackupOrder {
  file: string;
  password: string;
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
const inManifest = ['migrations', 'data_keys'];

/** A PostgreSQL schema may hold other tables than Lanyard's. */
export const isLanyards = ({ name, columns }: TableShape): boolean =>
  [...inManifest, 'price_lists', 'sellers', 'sign_ups', 'request_counts'].includes(name) ||
  columns.some((column) => column.name === 'company_id');

export const backedUpTables = async (database: Database): Promise<TableShape[]> =>
  (await listTables(database)).filter((table) => isLanyards(table) && !inManifest.includes(table.name));

export async function makeBackup(
  location: DatabaseLocation,
  keyring: Keyring,
  { file, password, now, onProgress }: BackupOrder,
): Promise<BackupMade> {
  let count = 0;
  async function* lines(snapshot: Database): AsyncGenerator {
    const tables = await backedUpTables(snapshot);
    // A key of its own, so that a backup neither gives the live one away nor needs it.
    const dataKey = randomBytes(32);
    yield {
      ...{ format: backupFormat, version: productVersion, madeAt: isoTime(now) },
      migrations: await appliedMigrations(snapshot),
      ...{ dataKey: dataKey.toString('base64'), keys: keyring.wrappedBy(dataKey) },
      tables: Object.fromEntries(tables.map(({ name, columns }) => [name, columns.map((one) => one.name)])),
    } satisfies Manifest;

    for (const [done, table] of tables.entries()) {
      for await (const batch of rowsOf(snapshot, table)) {
        const rows = batch.map((row) =>
          row.map((cell) => (cell instanceof Uint8Array ? Buffer.from(cell).toString('base64') : cell)),
        );
        count += rows.length;
        yield { table: table.name, rows };
        await onProgress?.({ done, total: tables.length });
      }
    }
  }
  await inSnapshot(location, (snapshot) => writeLines(file, password, lines(snapshot)));
  return { file, bytes: (await stat(file)).size, rows: count };
}

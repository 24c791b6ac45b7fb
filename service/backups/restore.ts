import { existsSync, renameSync, rmSync } from 'node:fs';
import { isRefusal, refusal, z } from '../../contract/core/index.ts';
import {
  appliedMigrations,
  applyMigrations,
  clearTable,
  connect,
  dropTables,
  insertRows,
  isFileInUse,
  isServedElsewhere,
  listTables,
  loadKeyring,
  openKeyring,
  resumeCounting,
  Runtime,
  suspendForeignKeys,
  type Actor,
  type Database,
  type DatabaseLocation,
  type Migration,
  type TableShape,
} from '../core/index.ts';
import { backupFormat, manifestSchema, readLines, rowsSchema, type Manifest } from './file.ts';
import { backedUpTables, isLanyards } from './make.ts';

export interface RestoreOrder {
  file: string;
  password: string;
  database: DatabaseLocation;
  /** The key that is to open the restored data. It is asked for only once the password has proven right. */
  dataKey: () => Promise<Uint8Array>;
  overwrites: boolean;
  actor: Actor;
  /** The last moment at which the old data's service can still be running. */
  beforeReplacing?: () => Promise<void>;
}

export interface Restored {
  madeAt: string;
  rows: number;
  /** Where the database file that was replaced has gone. */
  formerFile: string | null;
}

interface Backup {
  file: string;
  manifest: Manifest;
  lines: AsyncIterable<unknown>;
}

function manifestIn(line: unknown, file: string, migrations: Migration[]): Manifest {
  const format = z.object({ format: z.int() }).safeParse(line).data?.format;
  if (format && format > backupFormat) throw refusal('backupTooNew');
  const manifest = manifestSchema.safeParse(line).data;
  if (!manifest) throw refusal('notABackup', { file });
  if (manifest.migrations.some((name) => migrations.every((known) => known.name !== name)))
    throw refusal('backupTooNew');
  return manifest;
}

/** Only names that the schema itself gave reach a statement, and never those of the file. */
function shapesFor({ file, manifest }: Backup, tables: TableShape[]): Map<string, TableShape> {
  return new Map(
    tables.map(({ name, columns }) => {
      const inFileOrder = (manifest.tables[name] ?? []).flatMap((wanted) =>
        columns.filter((column) => column.name === wanted),
      );
      if (inFileOrder.length !== columns.length) throw refusal('backupDamaged', { file });
      return [name, { name, columns: inFileOrder }];
    }),
  );
}

async function loadRows(database: Database, backup: Backup): Promise<number> {
  const tables = shapesFor(backup, await backedUpTables(database));
  const restoreForeignKeys = await suspendForeignKeys(database);
  for (const table of tables.values()) await clearTable(database, table);
  let count = 0;
  for await (const line of backup.lines) {
    const batch = rowsSchema.safeParse(line).data;
    const table = tables.get(batch?.table ?? '');
    if (!batch || !table) throw refusal('backupDamaged', { file: backup.file });
    const rows = batch.rows.map((row) =>
      table.columns.map(({ isBytes }, index) => {
        const cell = row[index] ?? null;
        return isBytes && typeof cell === 'string' ? Buffer.from(cell, 'base64') : cell;
      }),
    );
    await insertRows(database, table, rows);
    count += rows.length;
  }
  for (const table of tables.values()) await resumeCounting(database, table);
  await restoreForeignKeys();
  return count;
}

/** Builds the schema that the backup had, fills it, and brings it up to date, all or nothing. */
async function fill(
  { engine, installation }: Database,
  backup: Backup,
  migrations: Migration[],
  { dataKey, actor }: { dataKey: Uint8Array; actor: Actor },
): Promise<number> {
  const { manifest } = backup;
  const keys = openKeyring(manifest.keys, Buffer.from(manifest.dataKey, 'base64'));
  const count = await installation.transaction().execute(async (transaction) => {
    const database = { engine, installation: transaction };
    await dropTables(database, (await listTables(database)).filter(isLanyards).map(({ name }) => name));
    await applyMigrations(database, migrations.filter(({ name }) => manifest.migrations.includes(name)));
    const loaded = await loadRows(database, backup);
    await transaction.insertInto('dataKeys').values(keys.wrappedBy(dataKey)).execute();
    await applyMigrations(database, migrations);
    for (const table of ['sessions', 'flows', 'prompts'] as const)
      await transaction.deleteFrom(table).execute();
    // One of them is the job that made this backup, and an import must not start again by surprise.
    const jobs = transaction.updateTable('jobs').set({ state: 'cancelled', claim: null });
    await jobs.where('state', '=', 'running').execute();
    return loaded;
  });

  const keyring = await loadKeyring(installation, dataKey);
  const runtime = new Runtime({ engine, installation }, keyring, Date.now, {});
  for (const { companyId } of await installation.selectFrom('companies').select('companyId').execute())
    await runtime.record({ companyId, actor }, { event: 'backupRestored', detail: { madeAt: manifest.madeAt } });
  return count;
}

async function using<Value>(location: DatabaseLocation, work: (database: Database) => Promise<Value>): Promise<Value> {
  const database = await connect(location);
  return work(database).finally(() => database.installation.destroy());
}

async function holdsData(location: DatabaseLocation): Promise<boolean> {
  if (!location.url && !existsSync(location.file)) return false;
  return using(location, async (database) => {
    if ((await appliedMigrations(database)).length === 0) return false;
    const company = database.installation.selectFrom('companies').select('companyId');
    return (await company.executeTakeFirst()) !== undefined;
  }).catch((error: unknown) => isRefusal(error, 'databaseDamaged') || Promise.reject(error as Error));
}

const withSideFiles = (file: string): string[] => ['-wal', '-shm', ''].map((end) => file + end);

/** The old file may be damaged, so it is never opened for writing. It is kept beside the new. */
function swapIn(fresh: string, file: string): string | null {
  if (isFileInUse(file)) throw refusal('databaseInUse');
  const former = existsSync(file) ? `${file}.before-restore` : null;
  if (former) for (const name of withSideFiles(former)) rmSync(name, { force: true });
  for (const name of withSideFiles(file).filter((one) => existsSync(one)))
    if (former) renameSync(name, name.replace(file, former));
    else rmSync(name);
  renameSync(fresh, file);
  return former;
}

export async function restoreWith(migrations: Migration[], order: RestoreOrder): Promise<Restored> {
  const { file, database: location, actor, beforeReplacing } = order;
  if (!order.overwrites && (await holdsData(location))) throw refusal('restoreWouldOverwrite');
  const lines = readLines(file, order.password);
  const fresh = `${location.file}.restoring`;
  const dropFresh = (): void => withSideFiles(fresh).forEach((name) => rmSync(name, { force: true }));
  try {
    const manifest = manifestIn((await lines.next()).value, file, migrations);
    const [{ madeAt }, dataKey] = [manifest, await order.dataKey()];
    const fillIn = (database: Database) => fill(database, { file, manifest, lines }, migrations, { dataKey, actor });

    if (location.url) {
      await beforeReplacing?.();
      const rows = await using(location, async (database) => {
        if (await isServedElsewhere(database)) throw refusal('databaseInUse');
        return fillIn(database);
      });
      return { madeAt, rows, formerFile: null };
    }
    dropFresh();
    const rows = await using({ file: fresh }, fillIn);
    await beforeReplacing?.();
    return { madeAt, rows, formerFile: swapIn(fresh, location.file) };
  } finally {
    dropFresh();
    await lines.return(undefined);
  }
}

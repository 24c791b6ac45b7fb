import { refusal, z } from '../../contract/core/index.ts';
import {
  applyMigrations,
  dropTables,
  insertRows,
  openKeyring,
  ownTables,
  reload,
  type Actor,
  type Database,
  type Migration,
  type TableShape,
} from '../core/index.ts';
import { recordInEveryLog } from './every-log.ts';
import { backupFormat, manifestSchema, rowsSchema, type Manifest } from './file.ts';
import { backupJobName } from './job.ts';
import { backedUpTables } from './make.ts';

export interface Backup {
  file: string;
  manifest: Manifest;
  /** Those after the manifest. */
  lines: AsyncIterable<unknown>;
}

export interface Loading {
  migrations: Migration[];
  /** It may make a key, so it is asked only once the whole backup has proven sound. */
  dataKey: () => Promise<Uint8Array>;
  actor: Actor;
  now: number;
  /** Nothing was there before. */
  isNewPlace: boolean;
}

export function manifestIn(line: unknown, file: string, migrations: Migration[]): Manifest {
  const format = z.object({ format: z.int() }).safeParse(line).data?.format;
  if (format && format > backupFormat) throw refusal('backupTooNew');
  const manifest = manifestSchema.safeParse(line).data;
  if (!manifest) throw refusal('notABackup', { file });
  if (manifest.migrations.some((name) => migrations.every((known) => known.name !== name)))
    throw refusal('backupTooNew');
  return manifest;
}

/** Only names that the schema itself gave reach a statement, and never those of the file. */
function inFileOrder({ file, manifest }: Backup, { name, columns }: TableShape): TableShape {
  const ordered = (manifest.tables[name] ?? []).map((wanted) =>
    columns.find((column) => column.name === wanted),
  );
  const found = ordered.filter((column) => column !== undefined);
  if (ordered.length !== columns.length || found.length !== columns.length)
    throw refusal('backupDamaged', { file });
  return { name, columns: found };
}

async function loadRows(database: Database, backup: Backup, tables: TableShape[]): Promise<number> {
  const shapes = new Map(tables.map((table) => [table.name, inFileOrder(backup, table)]));
  let count = 0;
  for await (const line of backup.lines) {
    const batch = rowsSchema.safeParse(line).data;
    const table = shapes.get(batch?.table ?? '');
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
  return count;
}

/**
 * Nobody stays signed in, or half-way to it, and no mailed link that has since been used works again.
 * Other jobs go on, as they do after any restart.
 */
async function endWhatWasUnderWay({ installation }: Database): Promise<void> {
  for (const table of ['sessions', 'flows', 'prompts', 'signOns', 'links'] as const)
    await installation.deleteFrom(table).execute();
  await installation.deleteFrom('jobs').where('kind', '=', backupJobName).execute();
}

/** Builds the schema that the backup had, fills it, and brings it up to date. Gives the count of rows. */
export async function loadBackup(
  target: Database,
  backup: Backup,
  loading: Loading,
): Promise<number> {
  const { manifest } = backup;
  const { migrations, actor, now } = loading;
  const keyring = openKeyring(manifest.keys, Buffer.from(manifest.dataKey, 'base64'));
  let count = 0;
  await reload(target, {
    async build(database) {
      await dropTables(database, await ownTables(database, migrations));
      await applyMigrations(
        database,
        migrations.filter(({ name }) => manifest.migrations.includes(name)),
      );
      return backedUpTables(database, migrations);
    },
    async fill(database, tables) {
      count = await loadRows(database, backup, tables);
    },
    async finish(database) {
      await applyMigrations(database, migrations);
      await endWhatWasUnderWay(database);
      await database.installation
        .updateTable('backupSchedules')
        // A trial restore would otherwise push the real installation's backups out of their folder.
        .set({ lastFailure: null, ...(loading.isNewPlace && { folder: null }) })
        .execute();
      const detail = { backupOf: manifest.madeAt, rows: count };
      await recordInEveryLog(
        database,
        { keyring, actor, now },
        { event: 'backupRestored', detail },
      );
      const keys = keyring.wrappedBy(await loading.dataKey());
      await database.installation.insertInto('dataKeys').values(keys).execute();
    },
  });
  return count;
}

import { carriedKind, mostNamesListed, type Carried } from '#contract/hosting/backups';
import { message, refusal, z } from '#contract/platform/core';
import {
  applyMigrations,
  dropTables,
  insertRows,
  keysOfTables,
  openKeyring,
  ownTables,
  rebuild,
  refill,
  runAll,
  storedName,
  type Actor,
  type Database,
  type Keyring,
  type Migration,
  type SealedColumn,
  type TableShape,
} from '#service/platform/core';
import { carryOver, rulesIn, type CarriedOver, type TableRules } from './carry-over/index.ts';
import { recordInEveryLog } from './every-log.ts';
import { backupFormat, manifestSchema, rowsSchema, type Manifest } from './file.ts';
import { isUnreadable, setTablesAside, withFileAttached, type Former } from './former.ts';
import { backupJobName } from './job.ts';
import { backedUpTables } from './make.ts';

export interface Backup {
  file: string;
  manifest: Manifest;
  /** Those after the manifest. */
  lines: AsyncIterable<unknown>;
}

export interface Schema {
  migrations: Migration[];
  sealedColumns: SealedColumn[];
  tableRules: TableRules;
}

export interface Loading extends Schema {
  /** It may make a key, so it is asked only once the whole backup has proven sound. */
  dataKey: () => Promise<Uint8Array>;
  actor: Actor;
  now: number;
  /** Called once the backup has proven sound. */
  beforeReplacing?: () => Promise<void>;
  /** Left out where nothing was there before. */
  replaced?: { file: string; dataKey: Uint8Array | undefined } | undefined;
}

export interface Loaded {
  rows: number;
  carriedOver: Carried[];
  needsReview: boolean;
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

async function endWhatWasUnderWay(database: Database, tableRules: TableRules): Promise<void> {
  const ended = rulesIn(tableRules).filter(
    ([name, { rows }]) => rows === 'none' && name !== 'migrations',
  );
  await runAll(
    database,
    ended.map(([name]) => `delete from ${storedName(name)}`),
  );
  // Other jobs go on, as they do after any restart.
  await database.installation.deleteFrom('jobs').where('kind', '=', backupJobName).execute();
}

/** One entry for each kind, over all companies. */
function summed(all: Carried[]): Carried[] {
  return carriedKind.options.flatMap((kind) => {
    const parts = all.filter((carried) => carried.kind === kind);
    const count = parts.reduce((sum, part) => sum + part.count, 0);
    return count
      ? { kind, count, names: parts.flatMap(({ names }) => names).slice(0, mostNamesListed) }
      : [];
  });
}

async function finish(
  database: Database,
  { manifest }: Backup,
  { actor, now, replaced, dataKey, tableRules }: Loading,
  { rows, keyring, byCompany, isWhole }: { rows: number; keyring: Keyring } & Partial<CarriedOver>,
): Promise<Loaded> {
  const { installation } = database;
  const backupOf = Date.parse(manifest.madeAt);
  await endWhatWasUnderWay(database, tableRules);
  await installation
    .updateTable('backupSchedules')
    // A trial restore would otherwise push the real installation's backups out of their folder.
    .set({ lastFailure: null, ...(!replaced && { folder: null, isCopiedElsewhere: 0 }) })
    .execute();
  if (!isWhole)
    await installation
      .updateTable('companies')
      .set({ unreviewedSince: backupOf })
      .where('unreviewedSince', 'is', null)
      .execute();

  const companies = await installation
    .selectFrom('companies')
    .select(['companyId', 'unreviewedSince'])
    .execute();
  await installation.deleteFrom('lastRestores').execute();
  for (const { companyId } of companies) {
    const carriedOver = JSON.stringify(byCompany?.get(companyId) ?? []);
    await installation
      .insertInto('lastRestores')
      .values({ companyId, restoredAt: now, backupOf, carriedOver })
      .execute();
  }
  await recordInEveryLog(database, { keyring, actor, now }, (companyId) => {
    const carried = byCompany
      ?.get(companyId)
      ?.map(({ kind, count }) => `${message('carriedOver', kind)}: ${count}`);
    const carriedOver =
      carried?.join('; ') ?? (isWhole ? undefined : message('backups', 'nothingCarried'));
    return { event: 'backupRestored', detail: { backupOf: manifest.madeAt, rows, carriedOver } };
  });
  await installation
    .insertInto('dataKeys')
    .values(keyring.wrappedBy(await dataKey()))
    .execute();
  return {
    rows,
    carriedOver: summed([...(byCompany?.values() ?? [])].flat()),
    needsReview: companies.some(({ unreviewedSince }) => unreviewedSince !== null),
  };
}

/** Builds the schema that the backup had, fills it, brings it up to date, and carries over what came later. */
export function loadBackup(target: Database, backup: Backup, loading: Loading): Promise<Loaded> {
  const { manifest } = backup;
  const { migrations, sealedColumns, tableRules, replaced, now } = loading;
  const keyring = openKeyring(manifest.keys, Buffer.from(manifest.dataKey, 'base64'));

  return rebuild(target, async ({ step, uncheckedStep }) => {
    const setAside =
      replaced &&
      target.engine === 'postgres' &&
      (await step((database) => setTablesAside(database, migrations)));
    const tables = await step(async (database) => {
      await dropTables(database, await ownTables(database, migrations));
      await applyMigrations(
        database,
        migrations.filter(({ name }) => manifest.migrations.includes(name)),
      );
      return backedUpTables(database, migrations);
    });
    const rows = await uncheckedStep(tables, (database) =>
      refill(database, tables, () => loadRows(database, backup, tables)),
    );
    const current = await step(async (database) => {
      await applyMigrations(database, migrations);
      await endWhatWasUnderWay(database, tableRules);
      const all = await backedUpTables(database, migrations);
      if (setAside)
        await runAll(
          database,
          all.map(({ name }) => `analyze "${name}"`),
        );
      return all;
    });
    await loading.beforeReplacing?.();

    const carryFrom = async (former: Former): Promise<CarriedOver> => {
      const carrying = {
        former,
        sealedColumns,
        tableRules,
        keyring,
        now,
        formerDataKey: replaced?.dataKey,
      };
      const keys = await keysOfTables(migrations);
      return uncheckedStep(current, (database) => carryOver(database, { ...carrying, keys }));
    };
    const carried = setAside
      ? await carryFrom(setAside)
      : replaced &&
        (await withFileAttached(target, replaced.file, migrations, carryFrom).catch(
          (error: unknown) => {
            if (!isUnreadable(error)) throw error;
            return undefined;
          },
        ));
    return step((database) => finish(database, backup, loading, { rows, keyring, ...carried }));
  });
}

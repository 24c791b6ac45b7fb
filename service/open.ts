import os from 'node:os';
import { copyBeforeUpgrade, removeLeftovers } from './hosting/backups/index.ts';
import { compose, writeRules } from './compose/index.ts';
import type { LocatedRuntime } from './feature.ts';
import {
  ClockWatch,
  connect,
  createMissingKeys,
  JobRunner,
  keepHeapLean,
  loadKeyring,
  migrate,
  pendingMigrations,
  Runtime,
  startServer,
  type Application,
  type Clock,
  type DatabaseLocation,
  type RunningServer,
  type ServerOptions,
} from './platform/core/index.ts';
import { migrations } from './migrations/index.ts';
import { clockMends } from './platform/server/index.ts';

export interface ServiceOptions {
  database: DatabaseLocation;
  /** Must not make a new key when data exists. */
  dataKey(facts: { dataExists: boolean }): Promise<Uint8Array>;
  clock?: Clock;
  /** In milliseconds. It goes on while the computer sleeps, and nobody can set it. */
  uptime?: Clock;
}

export interface Service {
  runtime: LocatedRuntime;
  listen(options: ServerOptions): Promise<RunningServer>;
  close(): Promise<void>;
}

async function serve(application: Application, options: ServerOptions): Promise<RunningServer> {
  await application.runtime.clockWatch.look();
  const server = await startServer(application, options);
  const jobs = new JobRunner(application, options.log);
  return { ...server, close: () => server.close().finally(() => jobs.stop()) };
}

/** Changes nothing until the database has proven sound, not too new, and the data key's own. */
export async function openService(options: ServiceOptions): Promise<Service> {
  keepHeapLean();
  const database = await connect(options.database);
  const close = (): Promise<void> => database.installation.destroy();
  try {
    const [location, clock] = [options.database, options.clock ?? Date.now];
    await removeLeftovers(location);
    const pending = await pendingMigrations(database, migrations);
    const dataExists = pending.length < migrations.length;
    const dataKey = await options.dataKey({ dataExists });
    const former = dataExists ? await loadKeyring(database.installation, dataKey) : undefined;
    await migrate(
      database,
      migrations,
      (installation) => createMissingKeys(installation, dataKey),
      former &&
        (() => copyBeforeUpgrade({ location, migrations, keyring: former }, dataKey, clock())),
    );

    const keyring = await loadKeyring(database.installation, dataKey);
    const uptime = options.uptime ?? (() => Math.round(os.uptime() * 1000));
    const watch = new ClockWatch(database.installation, clock, uptime, clockMends);
    const runtime = Object.assign(new Runtime(database, keyring, watch, writeRules), { location });
    return {
      runtime,
      close,
      listen: (serverOptions) => serve(compose(runtime), serverOptions),
    };
  } catch (error) {
    await close();
    throw error;
  }
}

export interface Inspection {
  needsUpgrade: boolean;
  newestRecordAt: number | null;
}

/**
 * Checks every page and the key, and changes nothing. Throws the refusal that a start would meet,
 * and gives undefined for a database that is still empty.
 */
export async function inspectDatabase(
  location: DatabaseLocation,
  dataKey: () => Promise<Uint8Array>,
): Promise<Inspection | undefined> {
  const database = await connect(location, { thorough: true });
  const { installation } = database;
  try {
    const pending = await pendingMigrations(database, migrations);
    if (pending.length === migrations.length) return undefined;
    await loadKeyring(installation, await dataKey());
    const newest = await installation
      .selectFrom('auditRecords')
      .select((from) => from.fn.max('at').as('at'))
      .executeTakeFirst();
    return { needsUpgrade: pending.length > 0, newestRecordAt: newest?.at ?? null };
  } finally {
    await installation.destroy();
  }
}

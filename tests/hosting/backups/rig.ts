import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { commandActor, makeBackup, restoreBackup } from '#service';
import { countedTables } from '#internal/service/hosting/backups/make.ts';
import { migrations } from '#service/migrations';
import { inSnapshot, ownTables, rowsOf, storedName } from '#service/platform/core';
import { freePort } from '#tests/rigs/programs.ts';
import { newCompany, newDatabase, startService } from '#tests/rigs/service.ts';
import { backupPassword } from './hospital.ts';

export const now = Date.parse('2031-03-04T09:00:30Z');
export const otherKey = randomBytes(32);

export const beside = ({ file }, ...names) => path.join(path.dirname(file), ...names);

/** Closed when the test ends, unless the test has closed it. */
export async function serviceFor(options) {
  const service = await startService(options);
  let closing;
  const close = () => (closing ??= service.close());
  onTestFinished(close);
  return { ...service, close };
}

export const restoreTo = (database, file, changes) =>
  restoreBackup({
    ...{ database, file, password: backupPassword, overwrites: false, now },
    ...{ dataKey: async () => otherKey, actor: commandActor('test'), ...changes },
  });

/** Every row of every table, in a form that is the same on both engines. */
export function contentsOf(location) {
  return inSnapshot(location, async (database) => {
    const contents = {};
    for (const table of await ownTables(database, migrations)) {
      // The same counts can be held in different rows.
      if (countedTables.map(storedName).includes(table.name)) continue;
      const rows = (await Array.fromAsync(rowsOf(database, table))).flat();
      contents[table.name] = rows.map((row) => JSON.stringify(row)).sort();
    }
    return contents;
  });
}

/**
 * An installation that keeps its address and its clock through restores, so that the clients of
 * `rig` go on working. `restore` replaces the database, and `recover` first loses it.
 */
export async function restorableService(options) {
  const port = await freePort();
  const rig = { ...(await serviceFor({ ...options, port })) };
  let made = 0;
  async function startOn(database, file, changes) {
    const { dataKey, clock } = rig;
    const order = { overwrites: true, dataKey: async () => dataKey, now: clock.now, ...changes };
    const restored = await restoreTo(database, file, order);
    Object.assign(rig, await serviceFor({ ...options, port, database, dataKey, clock }));
    return restored;
  }
  return Object.assign(rig, {
    newCompany: (more) => newCompany(rig, more),
    async backUp({ caller }) {
      const file = beside(rig.database, `made-${(made += 1)}.backup`);
      await makeBackup(rig.runtime, caller, { file, password: backupPassword });
      return file;
    },
    restore: (file, changes) => rig.close().then(() => startOn(rig.database, file, changes)),
    recover: (file) => rig.close().then(async () => startOn(await newDatabase(), file)),
  });
}

export async function restorableInstallation() {
  const rig = await restorableService();
  return { rig, company: await rig.newCompany({ runsInstallation: true }) };
}

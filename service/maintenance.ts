// What the command and the console do to a whole database: back it up, restore it, and change its keys.
import path from 'node:path';
import { refusal } from '#contract/platform/core';
import {
  isOnOwnDisk,
  refuseIfWeakForBackups,
  restoreWith,
  rotateKeysOf,
  updateSchedule,
  writeBackup,
  type BackupMade,
  type BackupOrder,
  type Restored,
  type RestoreOrder,
  type Rotated,
  type Rotation,
} from './hosting/backups/index.ts';
import { sealedColumns, tableRules } from './compose/index.ts';
import { refuseIfInUse, type Caller, type InstallationDb } from './platform/core/index.ts';
import { migrations } from './migrations/index.ts';
import { openService, type Service, type ServiceOptions } from './open.ts';

export { removeOwnPartFiles } from './hosting/backups/index.ts';

export async function findOperatorId(installation: InstallationDb): Promise<string> {
  const companies = installation.selectFrom('companies').select('companyId');
  const operator = await companies.where('runsInstallation', '=', 1).executeTakeFirst();
  if (!operator) throw refusal('notSetUp');
  return operator.companyId;
}

/** The caller's company gets the audit record. */
export async function makeBackup(
  runtime: Service['runtime'],
  caller: Caller,
  order: Pick<BackupOrder, 'file' | 'password'>,
): Promise<BackupMade> {
  await refuseIfWeakForBackups(runtime.read(caller), order.password);
  const { keyring, now } = runtime.read(caller);
  const made = await writeBackup(
    { location: runtime.location, keyring, migrations },
    { ...order, now },
  );
  const isElsewhere = !(await isOnOwnDisk(runtime.location, path.dirname(made.file)));
  await runtime.write(caller, 'backupMade', async (context) => {
    if (isElsewhere) await updateSchedule(context, { lastCopiedAt: now });
    context.audit({ detail: { ...made, file: path.basename(made.file) } });
  });
  return made;
}

export const restoreBackup = (order: RestoreOrder): Promise<Restored> =>
  restoreWith({ migrations, sealedColumns, tableRules }, order);

export async function rotateKeys(options: ServiceOptions, rotation: Rotation): Promise<Rotated> {
  await refuseIfInUse(options.database);
  const service = await openService(options);
  try {
    const companyId = await findOperatorId(service.runtime.installation);
    const context = service.runtime.read({ companyId, actor: rotation.actor });
    const store = { location: options.database, keyring: context.keyring, sealedColumns };
    const oldKey = await options.dataKey({ dataExists: true });
    return await rotateKeysOf(context, store, { ...rotation, oldKey, now: context.now });
  } finally {
    await service.close();
  }
}

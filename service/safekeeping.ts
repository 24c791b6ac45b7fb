// What the command and the console do to a whole database: back it up, restore it, and change its keys.
import path from 'node:path';
import { refusal } from '../contract/core/index.ts';
import {
  refuseIfWeakForBackups,
  restoreWith,
  rotateKeysOf,
  writeBackup,
  type BackupMade,
  type BackupOrder,
  type Restored,
  type RestoreOrder,
  type Rotation,
} from './backups/index.ts';
import { refuseIfInUse, type Caller, type InstallationDb } from './core/index.ts';
import { migrations } from './migrations/index.ts';
import { openService, type Service, type ServiceOptions } from './open.ts';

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
  await runtime.record(caller, {
    event: 'backupMade',
    detail: { ...made, file: path.basename(made.file) },
  });
  return made;
}

export const restoreBackup = (order: RestoreOrder): Promise<Restored> =>
  restoreWith(migrations, order);

export async function rotateKeys(options: ServiceOptions, rotation: Rotation): Promise<void> {
  await refuseIfInUse(options.database);
  const service = await openService(options);
  try {
    const companyId = await findOperatorId(service.runtime.installation);
    const context = service.runtime.read({ companyId, actor: rotation.actor });
    await rotateKeysOf(context, context.keyring, { ...rotation, now: context.now });
  } finally {
    await service.close();
  }
}

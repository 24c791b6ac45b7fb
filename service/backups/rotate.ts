import { deleteWithoutTrace, type Actor, type Runtime } from '../core/index.ts';

/**
 * The database and the place where the data key is kept cannot commit together. So the working keys
 * are wrapped by both keys while `keep` stores the new one, and a crash leaves data that either opens.
 */
export async function rotateDataKey(
  runtime: Runtime,
  actor: Actor,
  { newKey, keep }: { newKey: Uint8Array; keep: () => Promise<void> },
): Promise<void> {
  const { companyId } = await runtime.installation
    .selectFrom('companies')
    .select('companyId')
    .where('runsInstallation', '=', 1)
    .executeTakeFirstOrThrow();
  const caller = { companyId, actor };
  const { keyring } = runtime.read(caller);

  const lastOldId = await runtime.write(caller, 'dataKeyRotated', async ({ installation }) => {
    const old = await installation.selectFrom('dataKeys').select('id').execute();
    const highest = Math.max(...old.map(({ id }) => id));
    const rows = keyring.wrappedBy(newKey).map((row) => ({ ...row, id: row.id + highest }));
    await installation.insertInto('dataKeys').values(rows).execute();
    return highest;
  });
  await keep();
  await runtime.write(caller, 'dataKeyRotated', async ({ installation, engine, db, audit }) => {
    await deleteWithoutTrace({ db, engine }, installation.deleteFrom('dataKeys').where('id', '<=', lastOldId));
    audit({});
  });
}

import {
  deleteWithoutTrace,
  type Actor,
  type CompanyDb,
  type Database,
  type Keyring,
} from '../core/index.ts';
import { recordInEveryLog } from './every-log.ts';

export interface Rotation {
  newKey: Uint8Array;
  /** Stores the new data key where the next start will look for it. */
  keep: () => Promise<void>;
  actor: Actor;
}

/**
 * The database and the place where the data key is kept cannot commit together. So the working keys
 * are wrapped by both data keys while `keep` stores the new one, and a crash leaves data that either opens.
 */
export async function rotateKeysOf(
  { engine, installation }: Database,
  keyring: Keyring,
  { newKey, keep, actor, now }: Rotation & { now: number },
): Promise<void> {
  const stored = await installation.selectFrom('dataKeys').select('id').execute();
  const lastId = Math.max(...stored.map(({ id }) => id));
  const spare = keyring.wrappedBy(newKey).map((row) => ({ ...row, id: row.id + lastId }));
  await installation.insertInto('dataKeys').values(spare).execute();
  await keep();

  const renewed = keyring.renewed();
  await installation.transaction().execute(async (transaction) => {
    const db = transaction as unknown as CompanyDb;
    await deleteWithoutTrace({ db, engine }, transaction.deleteFrom('dataKeys'));
    await transaction.insertInto('dataKeys').values(renewed.wrappedBy(newKey)).execute();
    // This record is also what carries each chain over to the new audit key.
    await recordInEveryLog(
      { engine, installation: transaction },
      { keyring: renewed, actor, now },
      { event: 'dataKeyRotated' },
    );
  });
}

import {
  deleteWithoutTrace,
  reseal,
  type Actor,
  type Database,
  type SealedColumn,
} from '#service/platform/core';
import { recordInEveryLog } from './every-log.ts';
import type { Store } from './make.ts';
import { rewrapSafetyCopies } from './safety-copy-keys.ts';
import { replaceWrappedKeys, wrapAlsoBy } from './wrapped-keys.ts';

export interface Rotation {
  newKey: Uint8Array;
  /** Stores the new data key where the next start will look for it. */
  keep: () => Promise<void>;
  actor: Actor;
}

export interface Rotated {
  /** The copies that Lanyard took by itself: those that the new key opens, and those that the old did not. */
  rewrapped: string[];
  skipped: string[];
  /** Stored secrets that no key opened. While there are any, the old encryption keys are kept. */
  unopened: number;
}

/**
 * The database and the place where the data key is kept cannot commit together. So the working keys
 * are wrapped by both data keys while `keep` stores the new one, and a crash leaves data that either opens.
 */
export async function rotateKeysOf(
  { engine, installation }: Database,
  {
    location,
    keyring,
    sealedColumns,
  }: Omit<Store, 'migrations'> & { sealedColumns: SealedColumn[] },
  { oldKey, newKey, keep, actor, now }: Rotation & { oldKey: Uint8Array; now: number },
): Promise<Rotated> {
  const { finish, ...copies } = await rewrapSafetyCopies(location, { oldKey, newKey });
  await wrapAlsoBy({ engine, installation }, keyring, newKey);
  await keep();
  await finish();

  const renewed = keyring.renewed();
  let unopened = 0;
  await installation.transaction().execute(async (transaction) => {
    const database = { engine, installation: transaction };
    await deleteWithoutTrace(
      { db: transaction, engine },
      {
        execute: async () =>
          (unopened = await reseal(database, sealedColumns, { from: keyring, to: renewed })),
      },
    );
    await replaceWrappedKeys(database, unopened ? renewed : renewed.withoutRetired(), newKey);
    // This record is also what carries each chain over to the new audit key.
    await recordInEveryLog(database, { keyring: renewed, actor, now }, () => ({
      event: 'dataKeyRotated',
    }));
  });
  return { ...copies, unopened };
}

import {
  deleteWithoutTrace,
  type CompanyDb,
  type Database,
  type Keyring,
} from '#service/platform/core';

/** Beside the rows that are there, so that either data key opens the database. */
export async function wrapAlsoBy(
  { installation }: Database,
  keyring: Keyring,
  dataKey: Uint8Array,
): Promise<void> {
  const stored = await installation.selectFrom('dataKeys').select('id').execute();
  const lastId = Math.max(...stored.map(({ id }) => id));
  const spare = keyring.wrappedBy(dataKey).map((row) => ({ ...row, id: row.id + lastId }));
  await installation.insertInto('dataKeys').values(spare).execute();
}

/** In the caller's transaction. */
export async function replaceWrappedKeys(
  { engine, installation }: Database,
  keyring: Keyring,
  dataKey: Uint8Array,
): Promise<void> {
  const db = installation as unknown as CompanyDb;
  await deleteWithoutTrace({ db, engine }, installation.deleteFrom('dataKeys'));
  await installation.insertInto('dataKeys').values(keyring.wrappedBy(dataKey)).execute();
}

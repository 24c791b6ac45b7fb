// The copies that Lanyard takes by itself open with the data key, and so must follow it.
import { rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { isRefusal } from '#contract/platform/core';
import { loadKeyring, withConnection, type DatabaseLocation } from '#service/platform/core';
import { readLines, writeLines } from './file.ts';
import { isSafetyCopy, namesIn, passwordFor, usualFolder } from './folder.ts';
import { replaceWrappedKeys, wrapAlsoBy } from './wrapped-keys.ts';

type Keys = Record<'oldKey' | 'newKey', Uint8Array>;

/** Makes the new key open the copy too, and gives the step after which the old one does not. */
type Rewrap = (file: string, keys: Keys) => Promise<() => Promise<void>>;

const rewrapDatabase: Rewrap = async (file, { oldKey, newKey }) => {
  const keyring = await withConnection({ file }, async (database) => {
    const opened = await loadKeyring(database.installation, oldKey);
    await wrapAlsoBy(database, opened, newKey);
    return opened;
  });
  return () =>
    withConnection({ file }, ({ engine, installation }) =>
      installation
        .transaction()
        .execute((transaction) =>
          replaceWrappedKeys({ engine, installation: transaction }, keyring, newKey),
        ),
    );
};

async function opensWith(file: string, key: Uint8Array): Promise<boolean> {
  const lines = readLines(file, passwordFor(key));
  return lines
    .next()
    .then(
      () => true,
      () => false,
    )
    .finally(() => lines.return(undefined));
}

const rewrapBackup: Rewrap = async (file, { oldKey, newKey }) => {
  const twin = `${file}.rewrapped`;
  // A rotation that was cut short after it had stored its key.
  if (await opensWith(twin, oldKey)) await rename(twin, file);
  await rm(twin, { force: true });
  await writeLines(twin, passwordFor(newKey), readLines(file, passwordFor(oldKey)), {
    isGenerated: true,
  });
  return () => rename(twin, file);
};

/** `finish` is for when the new key is stored. `skipped` are those that the old key does not open either. */
export async function rewrapSafetyCopies(
  location: DatabaseLocation,
  keys: Keys,
): Promise<{ finish: () => Promise<void>; rewrapped: string[]; skipped: string[] }> {
  const folder = usualFolder(location);
  const [steps, skipped] = [new Map<string, () => Promise<void>>(), [] as string[]];
  for (const name of (await namesIn(folder)).filter(isSafetyCopy)) {
    const rewrap = { '.db': rewrapDatabase, '.backup': rewrapBackup }[path.extname(name)];
    try {
      if (rewrap) steps.set(name, await rewrap(path.join(folder, name), keys));
    } catch (error) {
      if (!isRefusal(error) || isRefusal(error, 'backupNotWritten')) throw error;
      skipped.push(name);
    }
  }
  return {
    rewrapped: [...steps.keys()],
    skipped,
    async finish() {
      for (const step of steps.values()) await step();
    },
  };
}

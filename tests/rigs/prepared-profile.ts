// What `lanyard init` leaves in a profile. The command runs once, and each console gets a copy.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Profile } from '#native/keychain';
import { lanyardIn } from './command.ts';

let prepared;

async function runInit() {
  const profile = new Profile(mkdtempSync(path.join(tmpdir(), 'lanyard-prepared-')));
  try {
    await lanyardIn(profile.folder).init();
    return {
      database: readFileSync(profile.databaseFile),
      dataKey: await profile.readKey('data-key'),
    };
  } finally {
    await profile.deleteKeychainEntries();
    rmSync(profile.folder, { recursive: true, force: true });
  }
}

/** The copy has an id of its own, so no two consoles share an entry in the keychain. */
export async function copyPreparedProfile(home) {
  const { database, dataKey } = await (prepared ??= runInit());
  const profile = new Profile(home);
  await profile.storeKey('data-key', dataKey);
  writeFileSync(profile.databaseFile, database, { mode: 0o600 });
}

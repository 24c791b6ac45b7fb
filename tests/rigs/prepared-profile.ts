// What `lanyard init` leaves in a profile, and what filling the demo does. Each is made once in a
// run, and each console gets a copy.
import {
  globSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Profile } from '#native/keychain';
import { lanyardIn } from './command.ts';
import { launchConsole } from './electron.ts';

/** Gives the keys and the files of the profile that `fill` makes in `folder`, under a new home. */
async function prepare(folder, fill) {
  const home = mkdtempSync(path.join(tmpdir(), 'lanyard-prepared-'));
  const profile = new Profile(path.join(home, folder));
  try {
    await fill(home);
    const keys = [];
    for (const name of ['data-key', 'station-key']) keys.push([name, await profile.readKey(name)]);
    const exclude = ['chromium', 'logs', 'profile.json', '*-key'];
    const files = globSync('**', { cwd: profile.folder, exclude })
      .filter((name) => statSync(path.join(profile.folder, name)).isFile())
      .map((name) => [name, readFileSync(path.join(profile.folder, name))]);
    return { folder, keys: keys.filter(([, key]) => key), files };
  } finally {
    await profile.deleteKeychainEntries();
    rmSync(home, { recursive: true, force: true });
  }
}

/** The copy has an id of its own, so no two consoles share an entry in the keychain. */
async function copy({ folder, keys, files }, home) {
  const profile = new Profile(path.join(home, folder));
  for (const [name, content] of files) {
    const file = path.join(profile.folder, name);
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, content, { mode: 0o600 });
  }
  for (const [name, key] of keys) await profile.storeKey(name, key);
}

async function fillDemo(home) {
  const { app, page } = await launchConsole(home, { args: ['--demo'] });
  // It takes a few seconds of a core, and on a busy machine much longer.
  await page.getByRole('button', { name: 'Sign in' }).waitFor({ timeout: 90_000 });
  await app.close();
}

let profile, demo;

export async function copyPreparedProfile(home) {
  await copy(await (profile ??= prepare('.', (folder) => lanyardIn(folder).init())), home);
}

export async function copyPreparedDemo(home) {
  await copy(await (demo ??= prepare('demo', fillDemo)), home);
}

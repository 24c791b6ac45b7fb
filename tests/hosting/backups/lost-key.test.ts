import { mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadDataKey, Profile } from '#native/keychain';

test('a key that is made while the keychain is locked leaves the old one to go back to', async () => {
  const profile = new Profile(mkdtempSync(path.join(tmpdir(), 'lanyard-lost-key-')));
  onTestFinished(() => rmSync(profile.folder, { recursive: true }));
  const entries = new Map();
  let isLocked = false;
  profile.keychain = async () => ({
    get: async (name) => (isLocked ? null : (entries.get(name) ?? null)),
    set: async (name, value) => void entries.set(name, value),
  });
  const first = await loadDataKey(profile, { dataExists: false });

  isLocked = true;
  const second = await loadDataKey(profile, { dataExists: false });
  isLocked = false;
  expect(second).not.toEqual(first);
  expect(await loadDataKey(profile, { dataExists: true })).toEqual(second);

  const [former, record] = ['profile.former.json', 'profile.json'].map((name) =>
    path.join(profile.folder, name),
  );
  renameSync(former, record);
  expect(await loadDataKey(profile, { dataExists: true })).toEqual(first);
});

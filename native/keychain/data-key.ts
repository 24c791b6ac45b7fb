import { randomBytes } from 'node:crypto';
import { refusal } from '#contract/platform/core';
import { readIfPresent } from './files.ts';
import type { Profile } from './profile.ts';

const keyLength = 32;

function decode(text: string | null, place: string): Buffer {
  if (text === null) throw refusal('dataKeyMissing', { place });
  const key = Buffer.from(text.trim(), 'base64');
  if (key.length !== keyLength) throw refusal('dataKeyMalformed', { place });
  return key;
}

/** A server gives its key by the environment. A desk keeps it in the profile's keychain or file. */
export async function loadDataKey(
  profile: Profile,
  { dataExists }: { dataExists: boolean },
): Promise<Buffer> {
  const { LANYARD_DATA_KEY: given, LANYARD_DATA_KEY_FILE: file } = process.env;
  if (given) return decode(given, 'LANYARD_DATA_KEY');
  if (file) return decode(readIfPresent(file), file);

  const stored = await profile.readKey('data-key');
  // A new key could never open the data, and would overwrite the record of where the old one is.
  if (stored !== null || dataExists) return decode(stored, profile.placeOf('data-key'));

  const key = randomBytes(keyLength);
  await profile.storeKeyAnew('data-key', key.toString('base64'));
  return key;
}

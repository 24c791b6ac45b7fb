import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { refusal } from '../../contract/core/index.ts';
import type { DemoCast } from '../../contract/desktop/index.ts';
import type { Reader } from '../../contract/readers/index.ts';
import { Profile, readIfPresent, writePrivateFile } from '../../native/keychain/index.ts';
import type { ReaderDesk } from '../reader-desk.ts';
import type { Gateway } from '../service/gateway.ts';
import { buildHospital } from './seed.ts';

/** The invented people's real credentials. It is written last, and so marks a finished demo. */
const castFile = (folder: string): string => path.join(folder, 'cast.json');

const demoFiles = [
  'cast.json',
  'branding.json',
  'lanyard.db',
  'lanyard.db-wal',
  'lanyard.db-shm',
  'profile.json',
  'preferences.json',
  'data-key',
  'station-key',
];

export const simulatedReader: Reader = {
  id: 'simulated',
  name: '',
  family: 'simulated',
  state: 'ready',
};

export function isDemoSeeded(folder: string): boolean {
  return existsSync(castFile(folder));
}

export async function seedDemo(gateway: Gateway, folder: string): Promise<void> {
  if (!isDemoSeeded(folder))
    writePrivateFile(castFile(folder), JSON.stringify(await buildHospital(gateway)));
}

export function readCast(folder: string): DemoCast {
  const text = readIfPresent(castFile(folder));
  if (text === null) throw refusal('notAllowedNow');
  return JSON.parse(text) as DemoCast;
}

export async function eraseDemo(folder: string): Promise<void> {
  // A damaged profile must still be resettable, even if its keychain entries are left behind.
  await Promise.try(() => new Profile(folder).deleteKeychainEntries()).catch(() => undefined);
  for (const name of demoFiles) rmSync(path.join(folder, name), { force: true });
}

/** Lays a badge on the simulated reader, and lifts it a moment later. */
export function simulateTap(readers: ReaderDesk, uid: string): void {
  readers.tap(simulatedReader.id, { uid });
  readers.show({ ...simulatedReader, state: 'cardPresent' });
  setTimeout(() => readers.show(simulatedReader), 500);
}

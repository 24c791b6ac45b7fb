import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { DemoCast } from '#contract/hosting/desktop';
import type { Reader } from '#contract/methods/readers';
import { refusal } from '#contract/platform/core';
import { Profile, readIfPresent, writePrivateFile } from '#native/keychain';
import type { ReaderManager } from '../reader-manager.ts';
import type { Gateway } from '../service/gateway.ts';
import { nextCode } from './call.ts';
import type { DemoInbox } from './inbox.ts';
import { SandboxGateway } from './sandbox-gateway.ts';
import { buildHospital } from './seed.ts';

export { demoCompany } from './hospital.ts';
export { DemoInbox } from './inbox.ts';

/** The invented people's real credentials. It is written last, and so marks a finished demo. */
const castFile = (folder: string): string => path.join(folder, 'cast.json');

const demoFiles = [
  'cast.json',
  'branding.json',
  'gateway.json',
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

export async function openDemo(gateway: Gateway, folder: string, inbox: DemoInbox): Promise<void> {
  inbox.gateway = new SandboxGateway(path.join(folder, 'gateway.json'));
  if (isDemoSeeded(folder)) {
    // With the port taken, messages show as undelivered and the rest of the demo works.
    await inbox.listen(readCast(folder).inboxPort).catch(() => undefined);
    return;
  }
  const cast = await buildHospital(gateway, await inbox.listen(0));
  writePrivateFile(castFile(folder), JSON.stringify(cast));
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
  rmSync(path.join(folder, 'backups'), { force: true, recursive: true });
}

/** Lays a badge on the simulated reader, and lifts it a moment later. */
export function simulateTap(readers: ReaderManager, uid: string): void {
  readers.tap(simulatedReader.id, { uid });
  readers.show({ ...simulatedReader, state: 'cardPresent' });
  setTimeout(() => readers.show(simulatedReader), 500);
}

export async function pressToken(folder: string, userName: string): Promise<string> {
  const cast = readCast(folder);
  const code = await nextCode(cast.people.find((person) => person.userName === userName) ?? {});
  writePrivateFile(castFile(folder), JSON.stringify(cast));
  return code;
}

/** What the spare token shows now, and for how many seconds more. */
export async function readToken(
  folder: string,
): Promise<{ serial: string; code: string; seconds: number }> {
  const { Secret, TOTP } = await import('otpauth');
  const { serial, secret } = readCast(folder).token;
  const token = new TOTP({ secret: Secret.fromHex(secret) });
  return { serial, code: token.generate(), seconds: Math.ceil(token.remaining() / 1000) };
}

import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { readIfPresent, writePrivateFile } from './files.ts';

export type SecretName = 'data-key' | 'station-key' | 'session';

export interface SecretStore {
  get(name: SecretName): Promise<string | null>;
  set(name: SecretName, value: string): Promise<void>;
  delete(name: SecretName): Promise<void>;
}

export const keychainService = 'Lanyard';

/** Long enough for a person to answer the system's prompt to unlock the keychain. */
const longestWaitMs = 60_000;

function inTime<Value>(call: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new Error('The keychain did not answer.')),
      longestWaitMs,
    );
    call.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** With no session bus, libsecret would start one of its own and wait on a prompt that nobody sees. */
function hasSessionBus({
  DBUS_SESSION_BUS_ADDRESS: address,
  XDG_RUNTIME_DIR: runtime,
}: NodeJS.ProcessEnv): boolean {
  if (address) return !/^(disabled|autolaunch):/.test(address);
  return runtime !== undefined && existsSync(path.join(runtime, 'bus'));
}

/** The operating system's keychain, or null where there is none that answers. */
export async function openKeychain(profileId: () => string): Promise<SecretStore | null> {
  if (process.platform === 'linux' && !hasSessionBus(process.env)) return null;
  const account = (name: SecretName): string => `${profileId()}/${name}`;
  try {
    const { default: keytar } = await import('keytar');
    await inTime(keytar.getPassword(keychainService, account('session')));
    return {
      get: (name) => inTime(keytar.getPassword(keychainService, account(name))),
      set: (name, value) => inTime(keytar.setPassword(keychainService, account(name), value)),
      delete: async (name) =>
        void (await inTime(keytar.deletePassword(keychainService, account(name)))),
    };
  } catch {
    return null;
  }
}

export function fileStore(folder: string): SecretStore {
  const fileOf = (name: SecretName): string => path.join(folder, name);
  return {
    get: (name) => Promise.try(() => readIfPresent(fileOf(name))),
    set: (name, value) => Promise.try(() => writePrivateFile(fileOf(name), value)),
    delete: (name) => Promise.try(() => rmSync(fileOf(name), { force: true })),
  };
}

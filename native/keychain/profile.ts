import { randomUUID } from 'node:crypto';
import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { refusal, z } from '#contract/platform/core';
import { readIfPresent, writePrivateFile } from './files.ts';
import { fileStore, openKeychain, type SecretName, type SecretStore } from './secret-stores.ts';

const recordSchema = z.object({
  /** Names this profile's keychain entries, so that two profiles never share one. */
  id: z.string(),
  keys: z.partialRecord(z.enum(['data-key', 'station-key']), z.enum(['keychain', 'file'])),
});

type KeyName = Exclude<SecretName, 'session'>;

/** A profile folder and its keys. The console and the command each open what the other made. */
export class Profile {
  readonly folder: string;
  readonly databaseFile: string;
  readonly #recordFile: string;
  readonly #newId = randomUUID();
  #keychain: Promise<SecretStore | null> | undefined;

  constructor(folder: string) {
    this.folder = folder;
    this.databaseFile = path.join(folder, 'lanyard.db');
    this.#recordFile = path.join(folder, 'profile.json');
  }

  #record(): z.infer<typeof recordSchema> {
    const text = readIfPresent(this.#recordFile);
    if (text === null) return { id: this.#newId, keys: {} };
    try {
      return recordSchema.parse(JSON.parse(text));
    } catch {
      throw refusal('profileUnreadable', { file: this.#recordFile });
    }
  }

  get id(): string {
    return this.#record().id;
  }

  keychain(): Promise<SecretStore | null> {
    return (this.#keychain ??= openKeychain(() => this.id));
  }

  /** For a retry, since the keychain may have been started or unlocked meanwhile. */
  lookForKeychainAgain(): void {
    this.#keychain = undefined;
  }

  locationOf(name: KeyName): 'keychain' | 'file' | undefined {
    return this.#record().keys[name];
  }

  placeOf(name: KeyName): string {
    return this.locationOf(name) === 'keychain'
      ? "this account's keychain"
      : path.join(this.folder, name);
  }

  /** Returns null when the key is not where the profile says, or when that place cannot be reached. */
  async readKey(name: KeyName): Promise<string | null> {
    if (this.locationOf(name) !== 'keychain') return fileStore(this.folder).get(name);
    return (await (await this.keychain())?.get(name).catch(() => null)) ?? null;
  }

  async storeKey(name: KeyName, value: string): Promise<void> {
    const keychain = await this.keychain();
    // Read back, since a keychain with no default collection can accept a secret and drop it.
    const stored = await keychain
      ?.set(name, value)
      .then(() => keychain.get(name))
      .catch(() => null);
    if (stored === value) this.#recordLocation(name, 'keychain');
    else await this.#storeInFile(name, value);
  }

  /**
   * For a key that could not be read. A locked keychain cannot be told from an empty one, so its
   * entry is left as it is, and the record that leads to it is kept.
   */
  async storeKeyAnew(name: KeyName, value: string): Promise<void> {
    if (this.locationOf(name) !== 'keychain') return this.storeKey(name, value);
    copyFileSync(this.#recordFile, path.join(this.folder, 'profile.former.json'));
    await this.#storeInFile(name, value);
  }

  async #storeInFile(name: KeyName, value: string): Promise<void> {
    await fileStore(this.folder).set(name, value);
    this.#recordLocation(name, 'file');
  }

  #recordLocation(name: KeyName, location: 'keychain' | 'file'): void {
    const { id, keys } = this.#record();
    const record = { id, keys: { ...keys, [name]: location } };
    writePrivateFile(this.#recordFile, `${JSON.stringify(record, null, 2)}\n`);
  }

  async deleteKeychainEntries(): Promise<void> {
    const keychain = await this.keychain();
    for (const name of ['data-key', 'station-key', 'session'] as const)
      await keychain?.delete(name);
  }
}

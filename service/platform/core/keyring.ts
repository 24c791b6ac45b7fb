import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  randomBytes,
  type CipherKey,
} from 'node:crypto';
import { refusal } from '#contract/platform/core';
import type { InstallationDb, InstallationTables } from './database/tables.ts';

const purposes = ['encryption', 'audit', 'lookup'] as const;

type Purpose = (typeof purposes)[number];

export type WrappedKey = InstallationTables['dataKeys'];

/** Oldest first. The last is in use, and the others only open and verify what they once made. */
type Generations = [...Buffer[], Buffer];

/** The working keys, which are stored wrapped by the data key. */
export interface Keyring {
  /** `owner` names the row that holds the value, so a value copied to another row does not open. */
  seal(plain: string, owner: string): string;
  open(sealed: string, owner: string): string;
  sealBytes(plain: Buffer, owner: string): Buffer;
  openBytes(sealed: Buffer, owner: string): Buffer;
  digest(purpose: 'lookup', text: string): string;
  /** One for each audit key that there has been, oldest first. */
  auditDigests: ((text: string) => string)[];
  wrappedBy(dataKey: Uint8Array): WrappedKey[];
  /** With new encryption and audit keys. Digests of unstored codes tie the lookup key down. */
  renewed(): Keyring;
  /** For when everything has been sealed anew, so that the older encryption keys open nothing. */
  withoutRetired(): Keyring;
}

const nonceLength = 12;
const tagLength = 16;

function encrypt(key: CipherKey, plain: Buffer, owner: string): Buffer {
  const nonce = randomBytes(nonceLength);
  const cipher = createCipheriv('aes-256-gcm', key, nonce).setAAD(Buffer.from(owner));
  return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

function decrypt(key: CipherKey, bytes: Buffer, owner: string): Buffer {
  const decipher = createDecipheriv('aes-256-gcm', key, bytes.subarray(0, nonceLength), {
    authTagLength: tagLength,
  });
  decipher.setAAD(Buffer.from(owner)).setAuthTag(bytes.subarray(-tagLength));
  return Buffer.concat([
    decipher.update(bytes.subarray(nonceLength, -tagLength)),
    decipher.final(),
  ]);
}

function decryptIfItFits(key: CipherKey, bytes: Buffer, owner: string): Buffer | undefined {
  try {
    return decrypt(key, bytes, owner);
  } catch {
    return undefined;
  }
}

/** It is authenticated with the key, so deleting a newer row cannot put an old key back in use. */
const retired = (purpose: Purpose): string => `retired ${purpose}`;

const newKey = (): Buffer => randomBytes(32);
const newest = (keys: Generations): Buffer => keys.at(-1) as Buffer;

function digestWith(key: Buffer): (text: string) => string {
  const secret = createSecretKey(key);
  return (text) => createHmac('sha256', secret).update(text).digest('base64url');
}

function keyringOf(keys: Record<Purpose, Generations>): Keyring {
  const lookUp = digestWith(newest(keys.lookup));
  // A cipher starts several times faster from a key object than from bytes.
  const newestFirst = keys.encryption.toReversed().map((key) => createSecretKey(key));
  const inUse = createSecretKey(newest(keys.encryption));
  const sealBytes: Keyring['sealBytes'] = (plain, owner) => encrypt(inUse, plain, owner);
  const openBytes: Keyring['openBytes'] = (sealed, owner) => {
    for (const key of newestFirst) {
      const plain = decryptIfItFits(key, sealed, owner);
      if (plain) return plain;
    }
    throw new Error('A sealed value was altered, or belongs to another row.');
  };
  return {
    sealBytes,
    openBytes,
    // Sealed text starts with the generation of its key.
    seal: (plain, owner) =>
      `${keys.encryption.length}:${sealBytes(Buffer.from(plain), owner).toString('base64')}`,
    open: (sealed, owner) =>
      openBytes(Buffer.from(sealed.slice(sealed.indexOf(':') + 1), 'base64'), owner).toString(),
    digest: (_, text) => lookUp(text),
    auditDigests: keys.audit.map(digestWith),
    wrappedBy: (dataKey) =>
      purposes
        .flatMap((use) =>
          keys[use].map((key) => {
            const purpose = key === newest(keys[use]) ? use : retired(use);
            return { purpose, wrapped: encrypt(dataKey, key, purpose).toString('base64') };
          }),
        )
        .map((row, index) => ({ id: index + 1, ...row })),
    withoutRetired: () => keyringOf({ ...keys, encryption: [newest(keys.encryption)] }),
    renewed: () =>
      keyringOf({
        ...keys,
        encryption: [...keys.encryption, newKey()],
        audit: [...keys.audit, newKey()],
      }),
  };
}

export async function createMissingKeys(
  installation: InstallationDb,
  dataKey: Uint8Array,
): Promise<void> {
  if (await installation.selectFrom('dataKeys').select('id').executeTakeFirst()) return;
  const keyring = keyringOf({ encryption: [newKey()], audit: [newKey()], lookup: [newKey()] });
  await installation.insertInto('dataKeys').values(keyring.wrappedBy(dataKey)).execute();
}

/** Rows that another data key wrapped are passed over: an interrupted rotation leaves two sets. */
export function openKeyring(rows: WrappedKey[], dataKey: Uint8Array): Keyring {
  const unwrap = (label: string): Buffer[] =>
    rows
      .filter(({ purpose }) => purpose === label)
      .sort((a, b) => a.id - b.id)
      .map(({ wrapped }) => decryptIfItFits(dataKey, Buffer.from(wrapped, 'base64'), label))
      .filter((key) => key !== undefined);
  const generations = (use: Purpose): Generations => {
    if (!rows.some(({ purpose }) => purpose === use)) throw refusal('databaseDamaged');
    const [current] = unwrap(use);
    if (!current) throw refusal('dataKeyWrong');
    return [...unwrap(retired(use)), current];
  };
  return keyringOf({
    encryption: generations('encryption'),
    audit: generations('audit'),
    lookup: generations('lookup'),
  });
}

export async function loadKeyring(
  installation: InstallationDb,
  dataKey: Uint8Array,
): Promise<Keyring> {
  return openKeyring(await installation.selectFrom('dataKeys').selectAll().execute(), dataKey);
}

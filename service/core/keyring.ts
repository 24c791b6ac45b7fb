import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  randomBytes,
} from 'node:crypto';
import { refusal } from '../../contract/core/index.ts';
import type { InstallationDb } from './database/tables.ts';

const purposes = ['encryption', 'audit', 'lookup'] as const;

type Purpose = (typeof purposes)[number];

/**
 * The working keys. They are stored wrapped by the data key, so that the data key can be changed
 * without rewriting any secret, lookup digest or audit record.
 */
export interface Keyring {
  /** `owner` names the row that holds the value, so a value copied to another row does not open. */
  seal(plain: string, owner: string): string;
  open(sealed: string, owner: string): string;
  sealBytes(plain: Buffer, owner: string): Buffer;
  openBytes(sealed: Buffer, owner: string): Buffer;
  digest(purpose: 'audit' | 'lookup', text: string): string;
}

const nonceLength = 12;
const tagLength = 16;

function encrypt(key: Uint8Array, plain: Buffer, owner: string): Buffer {
  const nonce = randomBytes(nonceLength);
  const cipher = createCipheriv('aes-256-gcm', key, nonce).setAAD(Buffer.from(owner));
  return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

function decrypt(key: Uint8Array, bytes: Buffer, owner: string): Buffer {
  const decipher = createDecipheriv('aes-256-gcm', key, bytes.subarray(0, nonceLength), {
    authTagLength: tagLength,
  });
  decipher.setAAD(Buffer.from(owner)).setAuthTag(bytes.subarray(-tagLength));
  return Buffer.concat([
    decipher.update(bytes.subarray(nonceLength, -tagLength)),
    decipher.final(),
  ]);
}

export async function createMissingKeys(
  installation: InstallationDb,
  dataKey: Uint8Array,
): Promise<void> {
  const keys = purposes.map((purpose, index) => ({
    id: index + 1,
    purpose,
    wrapped: encrypt(dataKey, randomBytes(32), purpose).toString('base64'),
  }));
  await installation
    .insertInto('dataKeys')
    .values(keys)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function loadKeyring(
  installation: InstallationDb,
  dataKey: Uint8Array,
): Promise<Keyring> {
  const rows = await installation.selectFrom('dataKeys').selectAll().execute();
  const unwrap = (purpose: Purpose): { id: number; key: Buffer } => {
    const row = rows.find((candidate) => candidate.purpose === purpose);
    if (!row) throw refusal('databaseDamaged');
    try {
      return { id: row.id, key: decrypt(dataKey, Buffer.from(row.wrapped, 'base64'), purpose) };
    } catch {
      throw refusal('dataKeyWrong');
    }
  };
  const keys = {
    encryption: unwrap('encryption'),
    audit: unwrap('audit'),
    lookup: unwrap('lookup'),
  };

  // A sealed value starts with the id of the key that sealed it.
  const prefix = `${keys.encryption.id}:`;
  const sealBytes: Keyring['sealBytes'] = (plain, owner) =>
    encrypt(keys.encryption.key, plain, owner);
  const openBytes: Keyring['openBytes'] = (sealed, owner) =>
    decrypt(keys.encryption.key, sealed, owner);
  const digestKeys = {
    audit: createSecretKey(keys.audit.key),
    lookup: createSecretKey(keys.lookup.key),
  };
  return {
    sealBytes,
    openBytes,
    seal: (plain, owner) => prefix + sealBytes(Buffer.from(plain), owner).toString('base64'),
    open: (sealed, owner) =>
      openBytes(Buffer.from(sealed.slice(prefix.length), 'base64'), owner).toString(),
    digest: (purpose, text) =>
      createHmac('sha256', digestKeys[purpose]).update(text).digest('base64url'),
  };
}

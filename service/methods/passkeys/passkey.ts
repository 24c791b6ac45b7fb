import { randomUUID } from 'node:crypto';
import type { Passkey } from '#contract/methods/passkeys';
import { refusal } from '#contract/platform/core';
import { subjectOf, type UserRow } from '#service/people/users';
import {
  allRows,
  isoTime,
  personLookup,
  type AuditEntry,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';

/** What a browser made, before it has a name. */
export interface Credential {
  credentialId: string;
  /** Base64url of the COSE key. */
  publicKey: string;
  counter: number;
  /** With commas between them. */
  transports: string;
  isSynced: number;
}

export interface PasskeyRow extends Omit<Credential, 'publicKey'> {
  id: string;
  userId: string;
  name: string;
  /** Sealing it keeps a forged row from opening. */
  sealedKey: string;
  enrolledAt: number;
  lastUsedAt: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    passkeys: PasskeyRow;
    /** Those who have said that they want no passkey. */
    passkeyRefusals: { userId: string };
  }
}

export const mostPasskeys = 10;

const enrolledBy = personLookup(
  (db, userId) =>
    db.selectFrom('passkeys').selectAll().where('userId', '=', userId).orderBy('enrolledAt'),
  allRows,
);

export const passkeysOf = (context: ReadContext, user: UserRow): Promise<readonly PasskeyRow[]> =>
  enrolledBy(context, user.id);

export function passkeyWithCredential(
  { db }: ReadContext,
  credentialId: string,
): Promise<PasskeyRow | undefined> {
  return db
    .selectFrom('passkeys')
    .selectAll()
    .where('credentialId', '=', credentialId)
    .executeTakeFirst();
}

export async function findPasskey(
  context: ReadContext,
  user: UserRow,
  passkeyId: string,
): Promise<PasskeyRow> {
  const passkey = (await passkeysOf(context, user)).find(({ id }) => id === passkeyId);
  if (!passkey) throw refusal('passkeyNotFound');
  return passkey;
}

/** `made` is the result of a ceremony. */
export async function addPasskey(
  context: WriteContext,
  user: UserRow,
  made: string,
  name: string,
): Promise<void> {
  const { publicKey, ...credential } = JSON.parse(made) as Credential;
  if (await passkeyWithCredential(context, credential.credentialId)) throw refusal('passkeyTaken');

  const id = randomUUID();
  const sealedKey = context.keyring.seal(publicKey, id);
  await context.db
    .insertInto('passkeys')
    .values({ ...credential, id, userId: user.id, name, sealedKey, enrolledAt: context.now })
    .execute();
  const detail = { factor: 'passkey', device: name };
  context.audit({ event: 'factorSet', subject: subjectOf(user), detail });
}

export async function removePasskey(
  { db, audit }: WriteContext,
  user: UserRow,
  { id, name }: PasskeyRow,
  detail: AuditEntry['detail'] = {},
): Promise<void> {
  await db.deleteFrom('passkeys').where('id', '=', id).execute();
  audit({
    event: 'factorRemoved',
    subject: subjectOf(user),
    detail: { factor: 'passkey', device: name, ...detail },
  });
}

export function presentPasskey(row: PasskeyRow): Passkey {
  return {
    passkeyId: row.id,
    name: row.name,
    isSynced: row.isSynced === 1,
    enrolledAt: isoTime(row.enrolledAt),
    lastUsedAt: isoTime(row.lastUsedAt),
  };
}

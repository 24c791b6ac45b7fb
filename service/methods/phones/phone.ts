import { randomUUID } from 'node:crypto';
import type { Phone } from '#contract/methods/phones';
import { refusal } from '#contract/platform/core';
import type { FactorName } from '#contract/sign-in/factors';
import { subjectOf, type UserIds, type UserRow } from '#service/people/users';
import {
  allRows,
  isoTime,
  personLookup,
  readTally,
  type AuditEntry,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { withdrawPrompts } from '#service/sign-in/factors';

export interface PhoneRow {
  id: string;
  userId: string;
  kind: Phone['kind'];
  platform: Phone['platform'];
  /** An app's seed, or a page's public key. Sealing the key keeps a forged row from opening. */
  sealedKey: string;
  /** The TOTP step that was last accepted. */
  lastStep: number;
  /** Null until a page has approved its first push. */
  enrolledAt: number | null;
  lastUsedAt: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    phones: PhoneRow;
  }
}

export const mostPhones = 10;

const factorOfKind: Record<Phone['kind'], FactorName> = { page: 'push', app: 'totp' };

const enrolledPhones = ({ db }: Pick<ReadContext, 'db'>) =>
  db.selectFrom('phones').where('enrolledAt', 'is not', null);

const enrolledBy = personLookup(
  (db, userId) =>
    enrolledPhones({ db }).selectAll().where('userId', '=', userId).orderBy('enrolledAt'),
  allRows,
);

export async function phonesOf(
  context: ReadContext,
  user: UserRow,
  kind?: Phone['kind'],
): Promise<PhoneRow[]> {
  const rows = await enrolledBy(context, user.id);
  return rows.filter((phone) => !kind || phone.kind === kind);
}

export function withPhone(kind: Phone['kind']): UserIds {
  return (context) => enrolledPhones(context).select('userId').where('kind', '=', kind);
}

export async function findPhone(
  context: ReadContext,
  user: UserRow,
  phoneId: string,
): Promise<PhoneRow> {
  const phone = (await phonesOf(context, user)).find(({ id }) => id === phoneId);
  if (!phone) throw refusal('phoneNotFound');
  return phone;
}

export async function addPhone(
  { db, keyring }: WriteContext,
  user: UserRow,
  key: string,
  phone: Pick<PhoneRow, 'kind' | 'platform' | 'lastStep' | 'enrolledAt'>,
): Promise<string> {
  const id = randomUUID();
  await db
    .insertInto('phones')
    .values({ ...phone, id, userId: user.id, sealedKey: keyring.seal(key, id) })
    .execute();
  return id;
}

export async function updatePhone(
  { db }: WriteContext,
  { id }: PhoneRow,
  change: Partial<PhoneRow>,
): Promise<void> {
  await db.updateTable('phones').set(change).where('id', '=', id).execute();
}

export function phoneDetail({ id, kind }: Pick<PhoneRow, 'id' | 'kind'>): AuditEntry['detail'] {
  return { factor: factorOfKind[kind], phoneId: id };
}

export async function removePhone(
  context: WriteContext,
  user: UserRow,
  phone: PhoneRow,
  detail: AuditEntry['detail'] = {},
): Promise<void> {
  await context.db.deleteFrom('phones').where('id', '=', phone.id).execute();
  await withdrawPrompts(context, [user]);
  context.audit({
    event: 'factorRemoved',
    subject: subjectOf(user),
    detail: { ...phoneDetail(phone), ...detail },
  });
}

export async function removePhones(
  context: WriteContext,
  user: UserRow,
  kind?: Phone['kind'],
): Promise<void> {
  for (const phone of await phonesOf(context, user, kind)) await removePhone(context, user, phone);
}

export function presentPhone(phone: PhoneRow): Phone {
  return {
    ...phone,
    phoneId: phone.id,
    enrolledAt: isoTime(phone.enrolledAt ?? 0),
    lastUsedAt: isoTime(phone.lastUsedAt),
  };
}

/** An app does not say what it runs on. */
export async function phonesByPlatform(
  context: ReadContext,
): Promise<{ name: string; count: number }[]> {
  return (await readTally(context, 'phones')).map(({ key: [kind, platform = ''], amount }) => ({
    name: kind === 'app' ? kind : platform,
    count: amount,
  }));
}

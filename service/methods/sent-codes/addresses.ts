import type { FactorName } from '#contract/sign-in/factors';
import { subjectOf, type UserIds, type UserRow } from '#service/people/users';
import {
  allRows,
  personLookup,
  upsert,
  type AuditEntry,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { withdrawPrompts } from '#service/sign-in/factors';

export type AddressKind = 'email' | 'mobile';

declare module '#service/platform/core' {
  interface CompanyTables {
    /** It counts only while it is still the person's address, so a change of address undoes it. */
    provenAddresses: { userId: string; kind: AddressKind; address: string; provenAt: number };
  }
}

const factorOf: Record<AddressKind, FactorName> = { email: 'email', mobile: 'sms' };

const provenBy = personLookup(
  (db, userId) =>
    db.selectFrom('provenAddresses').select(['kind', 'address']).where('userId', '=', userId),
  allRows,
);

/** The person's address, if they have shown that they receive what is sent there. */
export async function provenAddress(
  context: ReadContext,
  user: UserRow,
  kind: AddressKind,
): Promise<string | null> {
  const proven = (await provenBy(context, user.id)).find((row) => row.kind === kind);
  return proven && proven.address === user[kind] ? proven.address : null;
}

export function withProvenAddress(kind: AddressKind): UserIds {
  return ({ db }) =>
    db
      .selectFrom('provenAddresses')
      .innerJoin('users as holder', 'holder.id', 'provenAddresses.userId')
      .select('provenAddresses.userId')
      .where('provenAddresses.kind', '=', kind)
      .whereRef('provenAddresses.address', '=', `holder.${kind}`);
}

/** `record` adds to the audit record, such as who did it where nobody is signed in. */
export async function proveAddress(
  context: WriteContext,
  user: UserRow,
  kind: AddressKind,
  record: AuditEntry = {},
): Promise<void> {
  if (await provenAddress(context, user, kind)) return;
  const proof = { userId: user.id, kind, address: user[kind] ?? '', provenAt: context.now };
  await upsert(context.db, 'provenAddresses', ['userId', 'kind'], proof);
  context.audit({
    ...record,
    event: 'factorSet',
    subject: subjectOf(user),
    detail: { factor: factorOf[kind] },
  });
}

export async function forgetProof(
  context: WriteContext,
  user: UserRow,
  kind: AddressKind,
): Promise<void> {
  const wasProven = await provenAddress(context, user, kind);
  await context.db
    .deleteFrom('provenAddresses')
    .where('userId', '=', user.id)
    .where('kind', '=', kind)
    .execute();
  if (!wasProven) return;
  await withdrawPrompts(context, [user]);
  context.audit({
    event: 'factorRemoved',
    subject: subjectOf(user),
    detail: { factor: factorOf[kind] },
  });
}

/** Enough to recognise it by, and no more. */
export function masked(address: string): string {
  const at = address.lastIndexOf('@');
  return at < 0 ? `••• ${address.slice(-4)}` : `${Array.from(address)[0]}•••${address.slice(at)}`;
}

// Which account a provider's word is good for.
import { userStatus } from '#contract/people/users';
import { refusal, type ErrorName } from '#contract/platform/core';
import { domainOf, isBoundToProvider } from '#service/access/policies';
import { readRoles } from '#service/people/roles';
import {
  caselessKey,
  findUser,
  permissionsHeldBy,
  subjectOf,
  type UserRow,
} from '#service/people/users';
import {
  allRows,
  factorLookup,
  type AuditEntry,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { readProviders, requiredDomains, type Provider } from './provider.ts';
import type { Identity } from './auth-request.ts';

export interface LinkRow {
  userId: string;
  providerId: string;
  subject: string;
  address: string;
  linkedAt: number;
  lastUsedAt: number;
  /** When the provider said that they had signed in to it, the last time that it said so. */
  authenticatedAt: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    identityLinks: LinkRow;
  }
}

const linksOfPerson = factorLookup(
  (db, userId) => db.selectFrom('identityLinks').selectAll().where('userId', '=', userId),
  allRows,
);

export const linksOf = (context: ReadContext, user: UserRow): Promise<readonly LinkRow[]> =>
  linksOfPerson(context, user.id);

/** The details are what the authentication log shows of a refused sign-in. */
export function objection(error: ErrorName, provider: Provider, address?: string | null) {
  const details = { factor: 'provider', identityProvider: provider.name };
  return refusal(error, address ? { ...details, providerAddress: address } : details);
}

async function accountByAddress(
  context: ReadContext,
  provider: Provider,
  { address, isVerified }: Identity,
): Promise<UserRow> {
  if (!address || !isVerified) throw objection('idpAddressUnverified', provider, address);
  if (!provider.domains.includes(domainOf(address)))
    throw objection('idpDomainForeign', provider, address);
  const user = await context.db
    .selectFrom('users')
    .selectAll()
    .where('emailKey', '=', caselessKey(address))
    .where('status', '!=', userStatus.deleted)
    .executeTakeFirst();
  // The key makes look-alikes equal, and at the provider those are different people's addresses.
  if (user?.email?.toLowerCase() !== address.toLowerCase())
    throw objection('idpNoAccount', provider, address);

  context.concerns(subjectOf(user));
  if ((await linksOf(context, user)).some(({ providerId }) => providerId === provider.id))
    throw objection('idpLinkedToAnother', provider, address);
  return user;
}

/** The subject decides. An address counts only for an account that this provider has no link to. */
export async function accountFor(
  context: ReadContext,
  provider: Provider,
  identity: Identity,
): Promise<{ user: UserRow; isLinked: boolean }> {
  const link = await context.db
    .selectFrom('identityLinks')
    .select('userId')
    .where('providerId', '=', provider.id)
    .where('subject', '=', identity.subject)
    .executeTakeFirst();
  const user = await (link
    ? findUser(context, link.userId)
    : accountByAddress(context, provider, identity));
  context.concerns(subjectOf(user));

  // Asked every time, since a linked account may have been given more since.
  const held = permissionsHeldBy(await readRoles(context), user);
  if (held.some((permission) => provider.withheld.includes(permission)))
    throw objection('idpNotTrustedForAccount', provider);
  const isBoundElsewhere =
    isBoundToProvider(requiredDomains(await readProviders(context)), user) &&
    !isBoundToProvider(requiredDomains([provider]), user);
  if (isBoundElsewhere) throw objection('idpRequired', provider);
  return { user, isLinked: !!link };
}

export async function noteUse(
  { db, now, audit }: WriteContext,
  provider: Provider,
  { subject, address, authenticatedAt }: Identity,
  { user, isLinked }: { user: UserRow; isLinked: boolean },
): Promise<void> {
  const key = { userId: user.id, providerId: provider.id };
  await db
    .insertInto('identityLinks')
    .values({
      ...key,
      subject,
      address: address ?? '',
      linkedAt: now,
      lastUsedAt: now,
      authenticatedAt,
    })
    .onConflict((conflict) =>
      conflict
        .columns(['userId', 'providerId'])
        .doUpdateSet({ lastUsedAt: now, authenticatedAt: authenticatedAt ?? undefined }),
    )
    .execute();
  const detail = { identityProvider: provider.name, providerAddress: address ?? undefined };
  audit({ event: 'identityProviderAnswered', subject: subjectOf(user), detail });
  if (!isLinked)
    audit({
      event: 'factorSet',
      subject: subjectOf(user),
      detail: { factor: 'provider', ...detail },
    });
}

export async function removeLink(
  { db, audit }: WriteContext,
  user: UserRow,
  provider: Provider,
  detail: AuditEntry['detail'] = {},
): Promise<void> {
  await db
    .deleteFrom('identityLinks')
    .where('userId', '=', user.id)
    .where('providerId', '=', provider.id)
    .execute();
  audit({
    event: 'factorRemoved',
    subject: subjectOf(user),
    detail: { factor: 'provider', identityProvider: provider.name, ...detail },
  });
}

/** Those of the providers that the person is linked to. */
export async function linkedAmong(
  context: ReadContext,
  user: UserRow,
  read: (context: ReadContext) => Promise<Provider[]>,
): Promise<Provider[]> {
  const ids = (await linksOf(context, user)).map(({ providerId }) => providerId);
  return ids.length > 0 ? (await read(context)).filter(({ id }) => ids.includes(id)) : [];
}

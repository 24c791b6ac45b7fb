import { kindOfProvider, type IdentityProvider } from '#contract/access/identity-providers';
import { roleIds } from '#contract/people/roles';
import { readRoles } from '#service/people/roles';
import {
  countOf,
  hashToken,
  isoTime,
  type DetailValue,
  type ReadContext,
} from '#service/platform/core';
import { asOffered, type Provider } from './provider.ts';

/** The super administrator goes unnamed: where there is one, it holds what an owner does. */
async function rolesBeyond(context: ReadContext, { withheld }: Provider): Promise<string[]> {
  const roles = [...(await readRoles(context))];
  return roles
    .filter(([, { permissions }]) => permissions.some((held) => withheld.includes(held)))
    .filter(([roleId]) => roleId !== roleIds.superAdministrator)
    .map(([, { name }]) => name);
}

export async function presentProvider(
  context: ReadContext,
  provider: Provider,
): Promise<IdentityProvider> {
  const { id, type, settings, domains, peer, use, withheld } = provider;
  return {
    ...asOffered(provider),
    type,
    settings,
    domains,
    issuer: peer.issuer,
    certificateExpiresAt: isoTime(peer.certificateExpiresAt ?? null),
    use,
    asksEveryTime: provider.asksEveryTime,
    rolesBeyondIt: await rolesBeyond(context, provider),
    canVouch: withheld.some((permission) => context.actor.permissions.includes(permission)),
    links: await countOf(context.db.selectFrom('identityLinks').where('providerId', '=', id)),
  };
}

/** A provider as an auditor should read it. */
export async function audited(
  context: ReadContext,
  provider: Provider,
): Promise<Record<string, DetailValue>> {
  const { name, type, settings, domains, peer, use, asksEveryTime } = provider;
  const fingerprints = peer.certificates?.map((one) => hashToken(one).slice(0, 12));
  const fields = {
    name,
    kind: kindOfProvider(type),
    ...settings,
    issuer: peer.issuer,
    signOnAddress: peer.signOnUrl,
    metadataUrl: settings.metadataUrl,
    certificates: fingerprints?.join(', '),
    domains: domains.join(', '),
    use,
    asksEveryTime,
    cannotSignIn: (await rolesBeyond(context, provider)).join(', '),
  };
  return Object.fromEntries(
    Object.entries(fields).map(([field, value]) => [field, value === '' ? null : (value ?? null)]),
  );
}

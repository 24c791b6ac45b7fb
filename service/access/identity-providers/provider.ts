import {
  providerTypes,
  type OfferedProvider,
  type ProviderSettings,
  type ProviderType,
  type ProviderUse,
} from '#contract/access/identity-providers';
import { refusal, type Permission } from '#contract/platform/core';
import type { ReadContext } from '#service/platform/core';

/** What was read from the provider when it was last saved. */
export interface Peer {
  issuer: string;
  /** Where the browser is sent. */
  signOnUrl: string;
  /** For OpenID Connect, as JSON. */
  discovery?: string;
  /** For SAML, in base64. */
  certificates?: string[];
  certificateExpiresAt?: number;
}

export interface Provider {
  id: string;
  name: string;
  type: ProviderType;
  settings: ProviderSettings;
  peer: Peer;
  sealedSecret: string | null;
  domains: string[];
  use: ProviderUse;
  asksEveryTime: boolean;
  /** What those who set it up did not hold. It signs in no account that holds any of these. */
  withheld: Permission[];
}

declare module '#service/platform/core' {
  interface CompanyTables {
    /** `provider` is the rest of it, as JSON. */
    identityProviders: { id: string; provider: string; sealedSecret: string | null };
  }
}

export function rowOf({ id, sealedSecret, ...provider }: Provider) {
  return { id, sealedSecret, provider: JSON.stringify(provider) };
}

export async function readProviders({ db }: ReadContext): Promise<Provider[]> {
  const rows = await db.selectFrom('identityProviders').selectAll().execute();
  return rows
    .map(({ id, sealedSecret, provider }) => ({
      ...(JSON.parse(provider) as Provider),
      id,
      sealedSecret,
    }))
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

export async function providersInUse(context: ReadContext): Promise<Provider[]> {
  return (await readProviders(context)).filter(({ use }) => use !== 'off');
}

export function providerAmong(providers: Provider[], providerId: string): Provider {
  const provider = providers.find(({ id }) => id === providerId);
  if (!provider) throw refusal('identityProviderNotFound');
  return provider;
}

export async function findProvider(context: ReadContext, providerId: string): Promise<Provider> {
  return providerAmong(await readProviders(context), providerId);
}

export const requiredDomains = (providers: Provider[]): string[] =>
  providers.flatMap(({ use, domains }) => (use === 'required' ? domains : []));

/** Google takes no request to ask for credentials again. */
export const canAskAgain = ({ type }: Pick<Provider, 'type'>): boolean =>
  type !== providerTypes.google;

export const asOffered = ({ id, name }: Provider): OfferedProvider => ({ providerId: id, name });

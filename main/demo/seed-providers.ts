import { randomUUID } from 'node:crypto';
import { identityProviders, providerTypes } from '#contract/access/identity-providers';
import type { Gateway } from '../service/gateway.ts';
import type { Call } from './call.ts';

/** A company of the demo plays the partner. It stays off, since an invented domain cannot be proven. */
export async function addPartnerProvider(
  gateway: Gateway,
  call: Call,
  partnerHostName: string,
): Promise<void> {
  await call(identityProviders.addDomain, { domainName: 'lakeside.example' });
  const metadataUrl = `${await gateway.address()}/saml/${partnerHostName}/metadata`;
  await call(identityProviders.add, {
    newProviderId: randomUUID(),
    name: 'Partner sign-in (simulated)',
    domains: [],
    connection: { type: providerTypes.saml, metadataUrl },
  });
}

import { randomUUID } from 'node:crypto';
import { identityProviders } from '#contract/access/identity-providers';
import { samlMetadata } from './metadata.ts';

export const whoMayCall = {
  'needs no credential': 'identityProviders.offered identityProviders.beginSignIn',
  '1 2 3 4 5 6 7 8 9 10': 'identityProviders.mine identityProviders.beginConfirmation',
  '1 2 3 4 5 6 8 10': 'identityProviders.links',
  '1 2 4 5 8 10': 'identityProviders.unlink',
  '1 2 3 6 10': 'identityProviders.domains identityProviders.list',
  '1 2 10': `identityProviders.addDomain identityProviders.checkDomain
    identityProviders.removeDomain identityProviders.add identityProviders.edit
    identityProviders.setUse identityProviders.vouch identityProviders.delete
    identityProviders.beginTest identityProviders.finishTest`,
};

export async function furnish({ call, session }, { mark: name }) {
  const { domainId } = await call(identityProviders.addDomain, { domainName: 'theirs.example' });
  const fields = { domains: [], connection: { type: 4, metadata: samlMetadata } };
  const providerId = randomUUID();
  await (
    await session()
  )(identityProviders.add, { ...fields, name, newProviderId: providerId });
  return {
    ids: { domainId, providerId },
    values: {
      ...fields,
      newProviderId: providerId,
      domainName: 'new.example',
      use: 'off',
      codeChallenge: 'a'.repeat(43),
      answer: '482913',
    },
    tries: {
      // The id is part of the provider's public addresses, which no two companies can share.
      'identityProviders.add': { newProviderId: { gives: 'identityProviderExists' } },
    },
  };
}

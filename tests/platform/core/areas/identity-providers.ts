import { randomUUID } from 'node:crypto';
import { identityProviders } from '#contract/access/identity-providers';
import { samlMetadata } from '#tests/access/identity-providers/metadata.ts';

const named = (names) => names.replace(/\w+/g, 'identityProviders.$&');

export const whoMayCall = {
  'needs no credential': named('offered beginSignIn'),
  '1 2 3 4 5 6 7 8 9 10': named('mine beginConfirmation'),
  '1 2 3 4 5 6 8 10': named('links'),
  '1 2 4 5 8 10': named('unlink'),
  '1 2 3 6 10': named('domains list'),
  '1 2 10': named(`addDomain checkDomain removeDomain add edit setUse vouch delete beginTest
    finishTest`),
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
    others: {
      ...fields,
      newProviderId: providerId,
      domainName: 'new.example',
      use: 'off',
      codeChallenge: 'a'.repeat(43),
    },
  };
}

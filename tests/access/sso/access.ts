import { sso } from '#contract/access/sso';

export const whoMayCall = {
  'needs no credential': 'signOns.inspect signOns.proceed signOns.whoIsHere signOns.leave',
  '1 2 3 6 10': 'sso.addresses sso.oidcValues sso.samlValues sso.readMetadata sso.keys',
  '1 2 3 10': 'sso.prepareKey sso.activateKey sso.deleteKey',
};

export async function furnish({ session }) {
  const owner = await session();
  const { keyId } = await owner(sso.prepareKey, { use: 'oidc' });
  return { ids: { keyId }, values: { metadata: '<a/>', use: 'oidc' } };
}

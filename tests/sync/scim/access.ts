import { scim, usualMapping } from '#contract/sync/scim';

export const whoMayCall = {
  '1 2 4 6 10': `scim.endpoint scim.requests scim.applications scim.provisioning scim.mapping
    scim.sent`,
  '1 2 4 10': 'scim.start',
  '1 2 10': 'scim.createToken scim.revokeToken scim.save scim.test scim.remove scim.saveMapping',
};

export async function furnish({ call, session }, { mark: name, rig }) {
  const owner = await session();
  await owner(scim.createToken, { name });
  const [{ tokenId }] = (await call(scim.endpoint)).tokens;
  const [{ applicationId }] = (await call(scim.applications)).rows;
  const connection = { url: `${rig.url}/${name}`, token: 'secret' };
  await owner(scim.save, { applicationId, ...connection, isEnabled: false });
  return {
    ids: { scimTokenId: tokenId },
    inputs: {
      'scim.save': connection,
      'scim.test': connection,
      'scim.saveMapping': { mapping: usualMapping },
    },
  };
}

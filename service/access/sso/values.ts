// What an administrator copies into an application, and out of one.
import { issuerOf, oidcRoutes, oidcSignOutRoute, samlAddressesOf, sso } from '#contract/access/sso';
import { browserSignOutPath } from '#contract/platform/core';
import { findApplication, settingsOfKind } from '#service/access/applications';
import { readCompany } from '#service/platform/companies';
import { handle, isoTime, type Handler, type ReadContext } from '#service/platform/core';
import { keysFor, presentKey } from './keys.ts';
import { readApplicationMetadata } from './saml/application-metadata.ts';
import { expiryOf } from './saml/applications.ts';

export async function addressesOf(context: ReadContext) {
  const [{ url, isReachable }, { hostName }] = [context.address, await readCompany(context)];
  const issuer = issuerOf(url, hostName);
  const discoveryUrl = `${issuer}/.well-known/openid-configuration`;
  return { hostName, issuer, discoveryUrl, isReachable, ...samlAddressesOf(url, hostName) };
}

export const valueHandlers: Handler[] = [
  handle(sso.addresses, async (_, context) => {
    const { discoveryUrl, entityId, isReachable } = await addressesOf(context);
    return { url: discoveryUrl, samlMetadataUrl: entityId, isReachable };
  }),

  handle(sso.oidcValues, async ({ applicationId }, context) => {
    const application = await findApplication(context, applicationId);
    settingsOfKind(application, 'oidc');
    const addresses = await addressesOf(context);
    const { issuer } = addresses;
    return {
      ...addresses,
      clientId: application.applicationKey,
      scopes: 'openid profile email groups',
      authorizationUrl: issuer + oidcRoutes.authorization,
      tokenUrl: issuer + oidcRoutes.token,
      userInfoUrl: issuer + oidcRoutes.userinfo,
      keysUrl: issuer + oidcRoutes.jwks,
      signOutUrl: issuer + oidcSignOutRoute,
    };
  }),

  handle(sso.samlValues, async ({ applicationId }, context) => {
    const settings = settingsOfKind(await findApplication(context, applicationId), 'saml');
    const [addresses, keys] = [await addressesOf(context), await keysFor(context, 'saml')];
    const { ownMetadata } = await import('./saml/own-metadata.ts');
    return {
      ...addresses,
      signOutUrl: context.address.url + browserSignOutPath,
      startUrl: settings.allowsUnsolicited ? addresses.startUrlOf(applicationId) : null,
      metadata: ownMetadata(context, addresses.hostName, keys),
      key: presentKey(keys[0]),
      requestCertificateExpiresAt: isoTime(expiryOf(settings.requestCertificate)),
    };
  }),

  handle(sso.readMetadata, ({ metadata }) => Promise.resolve(readApplicationMetadata(metadata))),
];

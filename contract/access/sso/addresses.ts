export const oidcScopes = ['openid', 'profile', 'email', 'phone', 'groups', 'offline_access'];

/** Under the issuer. */
export const oidcRoutes = {
  authorization: '/authorize',
  token: '/token',
  userinfo: '/userinfo',
  jwks: '/jwks',
  revocation: '/revoke',
  introspection: '/introspect',
};

export const oidcSignOutRoute = '/signout';

export const issuerOf = (serviceUrl: string, hostName: string): string =>
  `${serviceUrl}/oidc/${hostName}`;

export function samlAddressesOf(serviceUrl: string, hostName: string) {
  const base = `${serviceUrl}/saml/${hostName}`;
  return {
    entityId: `${base}/metadata`,
    signOnUrl: `${base}/sso`,
    respondUrl: `${base}/respond`,
    startUrlOf: (applicationId: string): string => `${base}/start/${applicationId}`,
  };
}

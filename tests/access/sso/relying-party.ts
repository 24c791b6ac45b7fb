// openid-client, as an application would use it.
import * as client from 'openid-client';

export async function relyingParty(issuer, { applicationKey, applicationSecret, settings }) {
  const proof = settings.isPublic ? client.None() : client.ClientSecretBasic(applicationSecret);
  const config = await client.discovery(new URL(issuer), applicationKey, {}, proof, {
    execute: [client.allowInsecureRequests, client.enableNonRepudiationChecks],
  });
  return {
    config,
    async begin(more) {
      const checks = {
        pkceCodeVerifier: client.randomPKCECodeVerifier(),
        expectedState: client.randomState(),
        expectedNonce: client.randomNonce(),
      };
      const { href: url } = client.buildAuthorizationUrl(config, {
        redirect_uri: settings.redirectUris[0],
        scope: 'openid profile email groups',
        state: checks.expectedState,
        nonce: checks.expectedNonce,
        code_challenge: await client.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
        code_challenge_method: 'S256',
        ...more,
      });
      const finish = (back, changes) =>
        client.authorizationCodeGrant(config, back, { ...checks, ...changes });
      return { url, checks, finish };
    },
    refresh: (tokens) => client.refreshTokenGrant(config, tokens.refresh_token),
    userInfo: (tokens) => client.fetchUserInfo(config, tokens.access_token, tokens.claims().sub),
    isActive: async (tokens) =>
      (await client.tokenIntrospection(config, tokens.access_token)).active,
    revoke: (tokens) => client.tokenRevocation(config, tokens.refresh_token),
    signOutUrl: (parameters) => client.buildEndSessionUrl(config, parameters).href,
  };
}

/** The protocol's name for why a call failed. */
export const oauthError = (calling) =>
  calling.then(
    () => 'ok',
    (error) => error.error ?? error.cause?.[0]?.parameters.error ?? Promise.reject(error),
  );

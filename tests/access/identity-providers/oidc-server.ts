// A real OpenID provider on loopback. With other claims it stands in for Microsoft and for Google.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';

const newKey = () => ({
  ...generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ format: 'jwk' }),
  kid: 'only',
});

/** Whoever is set as `person` is the one who signs in. */
export async function startOidc({ path = '', isStandIn = false } = {}) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const issuer = origin + path;
  const peer = {
    origin,
    issuer,
    person: undefined,
    /** How often it has asked someone for their credentials. */
    logins: 0,
    publishesOtherKey: false,
    close: () => server.close().closeAllConnections(),
    async register(redirect) {
      const answer = await fetch(`${issuer}/reg`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ redirect_uris: [redirect] }),
      });
      const { client_id: clientId, client_secret: clientSecret } = await answer.json();
      return { clientId, clientSecret };
    },
  };

  const provider = new Provider(issuer, {
    jwks: { keys: [newKey()] },
    clientDefaults: { id_token_signed_response_alg: 'ES256' },
    cookies: { keys: ['for the tests'] },
    features: { devInteractions: { enabled: false }, registration: { enabled: true } },
    pkce: { required: () => true },
    // Microsoft and Google put these in the ID token, and the standard in the userinfo answer.
    conformIdTokenClaims: !isStandIn,
    claims: { email: ['email', 'email_verified', 'xms_edov', 'hd'], profile: ['oid', 'tid'] },
    ttl: { AccessToken: 60, IdToken: 60, Interaction: 60, Session: 600, Grant: 600 },
    findAccount: (_, accountId) => ({ accountId, claims: () => peer.person }),
    async loadExistingGrant({ oidc: { client, session } }) {
      const grant = new provider.Grant({ clientId: client.clientId, accountId: session.accountId });
      grant.addOIDCScope('openid email profile');
      await grant.save();
      return grant;
    },
  });
  const serve = provider.callback();

  server.on('request', (request, response) => {
    if (request.url.startsWith('/interaction/')) {
      peer.logins += 1;
      const result = peer.person
        ? { login: { accountId: peer.person.sub } }
        : { error: 'access_denied', error_description: 'Not assigned to this application' };
      return void provider.interactionFinished(request, response, result);
    }
    if (peer.publishesOtherKey && request.url.endsWith('/jwks')) {
      response.setHeader('content-type', 'application/json');
      return void response.end(JSON.stringify({ keys: [{ ...newKey(), d: undefined }] }));
    }
    // Google's own prompt, which this library does not know.
    request.originalUrl = request.url.replace('&prompt=select_account', '');
    request.url = request.originalUrl.slice(path.length);
    void serve(request, response);
  });
  return peer;
}

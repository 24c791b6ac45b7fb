// All that speaks OpenID Connect. The library is large, so this file is loaded on first use.
import * as client from 'openid-client';
import { addressesFor, isSecureAddress, providerTypes } from '#contract/access/identity-providers';
import { isRefusal, message } from '#contract/platform/core';
import { reachOf } from '#service/platform/companies';
import { fetchOutside, type ReadContext } from '#service/platform/core';
import { causeOf, textOf, unreadable, type Claims, type Request } from './claims.ts';
import { canAskAgain, type Peer, type Provider } from './provider.ts';

async function fetcherFor(context: ReadContext): Promise<client.CustomFetch> {
  const reach = await reachOf(context);
  return (url, { method, headers, body }) => {
    if (!isSecureAddress(url)) throw unreadable(message('providerFaults', 'insecure', { url }));
    const form = body instanceof URLSearchParams ? body.toString() : undefined;
    return fetchOutside(url, { reach, method, headers, body: form, seconds: 15 });
  };
}

export async function discover(
  context: ReadContext,
  issuer: string,
  clientId: string,
): Promise<Peer> {
  // Given the document's own address, the library would skip its check of the issuer.
  const url = new URL(issuer.replace(/\/\.well-known\/.*/, ''));
  const options = {
    [client.customFetch]: await fetcherFor(context),
    // The fetcher has the rule for plain HTTP, which allows it on loopback alone.
    execute: [client.allowInsecureRequests],
  };
  const found = await client
    .discovery(url, clientId, undefined, undefined, options)
    .catch((error: Error) => {
      if (isRefusal(error.cause)) throw error.cause;
      const { cause } = error;
      throw unreadable(
        cause instanceof Response && !cause.ok
          ? message('providerFaults', 'status', { status: cause.status })
          : causeOf(error),
      );
    });
  const metadata = found.serverMetadata();
  for (const name of ['authorization_endpoint', 'token_endpoint', 'jwks_uri'] as const)
    if (!isSecureAddress(metadata[name] ?? ''))
      throw unreadable(message('providerFaults', 'endpoint', { name }));
  return {
    issuer: metadata.issuer,
    signOnUrl: metadata.authorization_endpoint ?? '',
    discovery: JSON.stringify(metadata),
  };
}

async function configure(context: ReadContext, provider: Provider): Promise<client.Configuration> {
  const metadata = JSON.parse(provider.peer.discovery ?? '') as client.ServerMetadata;
  const secret = context.keyring.open(provider.sealedSecret ?? '', provider.id);
  const takesPost = metadata.token_endpoint_auth_methods_supported?.includes('client_secret_post');
  const configuration = new client.Configuration(
    metadata,
    provider.settings.clientId ?? '',
    undefined,
    takesPost ? client.ClientSecretPost(secret) : client.ClientSecretBasic(secret),
  );
  configuration[client.customFetch] = await fetcherFor(context);
  client.allowInsecureRequests(configuration);
  client.enableNonRepudiationChecks(configuration);
  return configuration;
}

/** Google says when someone signed in to it only if it is asked in this way. */
const authTimeClaim = JSON.stringify({ id_token: { auth_time: { essential: true } } });

export async function signOnUrl(
  context: ReadContext,
  provider: Provider,
  { state, nonce, verifier, needsFresh }: Request,
): Promise<string> {
  return client.buildAuthorizationUrl(await configure(context, provider), {
    redirect_uri: addressesFor(context.address.url, provider.id).redirect,
    // Microsoft gives `oid` only with `profile`.
    scope: provider.type === providerTypes.microsoft ? 'openid email profile' : 'openid email',
    state,
    nonce,
    code_challenge: await client.calculatePKCECodeChallenge(verifier),
    code_challenge_method: 'S256',
    ...(!canAskAgain(provider) && { prompt: 'select_account' }),
    ...(needsFresh && { max_age: '0' }),
    ...(needsFresh && (canAskAgain(provider) ? { prompt: 'login' } : { claims: authTimeClaim })),
  }).href;
}

const isTrue = (claim: unknown): boolean => [true, 'true', '1', 1].some((yes) => yes === claim);

function identityIn(
  { type, settings, domains }: Provider,
  token: client.IDToken,
  profile: Record<string, unknown>,
): Pick<Claims, 'subject' | 'isVerified'> {
  if (type === providerTypes.microsoft) {
    // `sub` differs for each app registration, and `email` is whatever was typed into the account.
    const subject = textOf(token.oid);
    if (!subject || token.tid !== settings.tenantId)
      throw new Error(message('providerFaults', 'tenant'));
    return { subject, isVerified: isTrue(token.xms_edov) };
  }
  // Anyone who once had a mailbox can keep a private Google account in its name. That has no `hd`.
  const isManaged = type !== providerTypes.google || domains.includes(textOf(token.hd) ?? '');
  return { subject: token.sub, isVerified: isManaged && isTrue(profile.email_verified) };
}

export async function claimsFrom(
  context: ReadContext,
  provider: Provider,
  request: Request,
  fields: URLSearchParams,
): Promise<Claims> {
  const configuration = await configure(context, provider);
  const url = new URL(`${addressesFor(context.address.url, provider.id).redirect}?${fields}`);
  const tokens = await client.authorizationCodeGrant(configuration, url, {
    expectedState: request.state,
    expectedNonce: request.nonce,
    pkceCodeVerifier: request.verifier,
  });
  // An expected nonce makes the library demand an ID token.
  const token = tokens.claims() as client.IDToken;
  const asksUserInfo =
    provider.type === providerTypes.oidc &&
    (token.email === undefined || token.email_verified === undefined) &&
    configuration.serverMetadata().userinfo_endpoint;
  const profile = asksUserInfo
    ? await client.fetchUserInfo(configuration, tokens.access_token, token.sub)
    : token;
  return {
    ...identityIn(provider, token, profile),
    address: textOf(profile.email),
    authenticatedAt: token.auth_time ? token.auth_time * 1000 : null,
    issuedAt: token.iat * 1000,
  };
}

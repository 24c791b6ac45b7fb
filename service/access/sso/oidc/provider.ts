// The library is large, so this file is loaded on first use.
import { createPrivateKey } from 'node:crypto';
import Provider, {
  errors,
  interactionPolicy,
  type Configuration,
  type KoaContextWithOIDC,
} from 'oidc-provider';
import { oidcRoutes, oidcScopes, oidcSignOutRoute } from '#contract/access/sso';
import { refusal } from '#contract/platform/core';
import { days, hashToken, minutes } from '#service/platform/core';
import { detailOf, refusalPage, type Arrival } from '../arrival.ts';
import { privateKeyOf, type KeyRow } from '../keys.ts';
import { signOnLife } from '../sign-on.ts';
import { accountIn, claimsByScope, type Tenant } from './claims.ts';
import { findClient } from './client.ts';
import { saveRecords, storeFor } from './store.ts';
import { visits } from './visit.ts';

/** The arrival that a request of the library's belongs to. */
export const arrivals = new WeakMap<object, Arrival>();

const seconds = (milliseconds: number): number => milliseconds / 1000;

/** A grant and its refresh tokens end with their session, which is always sooner. */
const untilSessionEnds = seconds(days(31));

const off = { enabled: false };

const problemOf = (error: errors.OIDCProviderError): string =>
  (error.error_detail ?? error.error_description ?? error.error).slice(0, 300);

async function showRefusal(ctx: KoaContextWithOIDC, name: string, problem: string): Promise<void> {
  const arrival = arrivals.get(ctx.req);
  if (!arrival) return;
  const application = await findClient(arrival.context, ctx.oidc.params?.client_id);
  const error = !ctx.oidc.params
    ? 'signOnExpired'
    : !application
      ? 'applicationUnknown'
      : name === 'invalid_redirect_uri'
        ? 'returnAddressUnknown'
        : 'oidcRequestRefused';
  const asked = String(ctx.oidc.params?.redirect_uri).slice(0, 300);
  const details = application && {
    ...detailOf(application),
    problem: error === 'returnAddressUnknown' ? asked : problem,
  };
  ctx.status = 303;
  ctx.redirect(await refusalPage(arrival, refusal(error, details).failure));
}

function configurationOf(tenant: Tenant, issuer: string, keys: KeyRow[]): Configuration {
  const { contextNow } = tenant;
  const context = contextNow();
  const policy = interactionPolicy.base();
  policy.add(new interactionPolicy.Prompt({ name: 'select_account', requestable: true }));
  return {
    adapter: (model: string) => storeFor(contextNow, model),
    // The library signs with the first.
    jwks: {
      keys: keys.map((key) => ({
        ...createPrivateKey(privateKeyOf(context, key)).export({ format: 'jwk' }),
        ...{ kid: key.id, use: 'sig', alg: 'RS256' },
      })),
    },
    cookies: { keys: [context.keyring.digest('lookup', `oidc cookies ${context.companyId}`)] },
    routes: oidcRoutes,
    discovery: { end_session_endpoint: issuer + oidcSignOutRoute },
    scopes: oidcScopes,
    claims: claimsByScope,
    // Many applications read the ID token and never ask for user info.
    conformIdTokenClaims: false,
    responseTypes: ['code'],
    clientAuthMethods: ['client_secret_basic', 'client_secret_post', 'none'],
    enabledJWA: { idTokenSigningAlgValues: ['RS256'] },
    extraClientMetadata: { properties: ['needsPkce'] },
    pkce: { required: (_, client) => client.needsPkce === true },
    features: {
      ...{ devInteractions: off, rpInitiatedLogout: off, resourceIndicators: off },
      ...{ dPoP: off, pushedAuthorizationRequests: off },
      revocation: {
        enabled: true,
        allowedPolicy: (_, client, token) => token.clientId === client.clientId,
      },
      introspection: {
        enabled: true,
        allowedPolicy: async (_, client, token) =>
          token.clientId === client.clientId &&
          'grantId' in token &&
          !!(await accountIn(tenant, token.grantId ?? '')),
      },
    },
    ttl: {
      ...{ AccessToken: seconds(minutes(15)), IdToken: seconds(minutes(15)) },
      ...{ Grant: untilSessionEnds, RefreshToken: untilSessionEnds },
      ...{ AuthorizationCode: 60, Session: 60, Interaction: seconds(signOnLife) },
    },
    expiresWithSession: () => false,
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    clientBasedCORS: (_, origin, { redirectUris = [] }) =>
      origin !== 'null' && redirectUris.some((uri) => URL.parse(uri)?.origin === origin),
    interactions: { policy, url: (_, { uid }) => `${issuer}/interaction/${uid}` },

    async loadExistingGrant({ oidc: { result, session, client, provider } }) {
      const grantId = result?.consent?.grantId;
      if (!grantId || !session || !client) return undefined;
      // So that an ID token's `sid` names the session to end at sign-out.
      session.ensureClientContainer(client.clientId);
      session.sidFor(client.clientId, grantId);
      return provider.Grant.find(grantId);
    },
    findAccount: (ctx, _, token) =>
      accountIn(tenant, token?.grantId ?? ctx.oidc.result?.consent?.grantId ?? ''),
    renderError: (ctx, { error, error_description: problem = error }) =>
      showRefusal(ctx, error, problem),
  };
}

/**
 * Those that go back to the application, and that no page shows. A token that has run out, or a
 * silent request that needs the person, is ordinary and is left out.
 */
function logRefusedRequests(provider: Provider): void {
  const refused = new WeakMap<object, { event: 'signIn' | 'tokenRequested'; problem: string }>();
  provider.on('grant.error', (ctx, error) => {
    const problem = problemOf(error);
    if (!/not found|expired/.test(problem)) refused.set(ctx, { event: 'tokenRequested', problem });
  });
  provider.on('authorization.error', (ctx, error) => {
    if (
      ctx.oidc.redirectUriCheckPerformed &&
      error.allow_redirect &&
      error.error !== 'login_required'
    )
      refused.set(ctx, { event: 'signIn', problem: problemOf(error) });
  });
  provider.use(async (ctx: KoaContextWithOIDC, next) => {
    await next();
    const [found, arrival] = [refused.get(ctx), arrivals.get(ctx.req)];
    const application =
      found && arrival && (await findClient(arrival.context, ctx.oidc.client?.clientId));
    if (!application) return;
    await arrival.runtime.record(arrival.context, {
      event: found.event,
      failure: 'oidcRequestRefused',
      detail: { ...detailOf(application), problem: found.problem },
    });
  });
}

/** An access token and its refresh token cost one statement and one wait for the disk. */
async function saveTokensTogether(ctx: KoaContextWithOIDC, next: () => Promise<unknown>) {
  await next();
  const { context, unsavedTokens = [] } = visits.getStore() ?? {};
  if (!context || unsavedTokens.length === 0) return;
  await saveRecords(context, unsavedTokens).catch((error: unknown) => {
    const isEnded = error instanceof errors.InvalidGrant;
    if (!isEnded) ctx.oidc.provider.emit('server_error', ctx, error);
    ctx.status = isEnded ? 400 : 500;
    ctx.body = { error: isEnded ? 'invalid_grant' : 'server_error' };
  });
}

export function newProvider(tenant: Tenant, issuer: string, keys: KeyRow[]): Provider {
  const provider = new Provider(issuer, configurationOf(tenant, issuer, keys));
  // The route sets the forwarding headers itself, from the service's public address.
  provider.proxy = true;
  Object.assign(provider.Client.prototype, {
    includeSid: () => true,
    compareClientSecret(this: { clientSecret?: string }, given: string): boolean {
      return hashToken(given) === this.clientSecret;
    },
  });
  logRefusedRequests(provider);
  provider.use(saveTokensTogether);
  return provider;
}

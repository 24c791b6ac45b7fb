// A whole sign-in to an OpenID Connect application, with each call that the hosted page makes.
import { createHash, randomBytes } from 'node:crypto';
import { TOTP } from 'otpauth';
import { applications } from '#contract/access/applications';
import { oidcRoutes, signOns } from '#contract/access/sso';
import { phones } from '#contract/methods/phones';
import { branding } from '#contract/platform/branding';
import { headers } from '#contract/platform/core';
import { sessions } from '#contract/sign-in/sessions';
import { clientFor, owner } from '#tests/rigs/command.ts';
import { password, userAgent } from './hospital.ts';
import { callBy, send } from './light-http.ts';

const callback = 'https://rota.harbour.example/callback';
const issuerPath = '/oidc/harbour';

function newBrowser(instanceUrl, address) {
  const cookies = new Map();
  return async (target, options = {}) => {
    const { pathname, search } = new URL(target, 'http://service');
    const cookie = [...cookies.values()].join('; ');
    const own = { cookie, 'user-agent': userAgent, 'x-forwarded-for': address };
    const response = await send(instanceUrl() + pathname + search, {
      ...options,
      headers: { ...options.headers, ...own },
    });
    for (const line of response.headers['set-cookie'] ?? [])
      cookies.set(line.split('=')[0], line.split(';')[0]);
    return response;
  };
}

/** An API key may not add an application. */
async function signInAsOwner(url) {
  const [anyone, factor] = [clientFor(url), 'totp'];
  const { flowId } = await anyone(sessions.signIn, { userName: owner.userName, password });
  const { secret } = await anyone(phones.startSignInEnrolment, { flowId, factor });
  const answer = new TOTP({ secret }).generate();
  return clientFor(url, (await anyone(sessions.answer, { flowId, factor, answer })).accessToken);
}

/** `instanceUrl` chooses the instance for each request, as a load balancer would. */
export async function oidcApplication(instanceUrl) {
  const call = await signInAsOwner(instanceUrl());
  const settings = { kind: 'oidc', redirectUris: [callback] };
  const added = await call(applications.add, { name: 'Rota', isForEveryone: true, settings });
  const { applicationKey: clientId, applicationSecret } = added;

  async function askForTokens(fields) {
    const { text } = await send(instanceUrl() + issuerPath + oidcRoutes.token, {
      method: 'POST',
      auth: `${clientId}:${applicationSecret}`,
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: String(new URLSearchParams(fields)),
    });
    const tokens = JSON.parse(text);
    if (!tokens.id_token) throw new Error(text);
    return tokens.refresh_token;
  }

  /** Gives the refresh token. */
  async function signIn({ userName, seed }, address) {
    const browser = newBrowser(instanceUrl, address);
    const follow = async (target) => (await browser(target)).headers.location;
    const verifier = randomBytes(32).toString('base64url');
    const query = new URLSearchParams({
      ...{ client_id: clientId, redirect_uri: callback, response_type: 'code' },
      ...{ scope: 'openid profile groups', code_challenge_method: 'S256' },
      code_challenge: createHash('sha256').update(verifier).digest('base64url'),
    });
    const page = await follow(await follow(`${issuerPath}${oidcRoutes.authorization}?${query}`));
    const ticket = page.split('/').at(-1);
    const ask = (operation, input) =>
      callBy(browser, operation, input, { [headers.hosted]: '1', [headers.signOn]: ticket });

    const { companyHostName } = await ask(signOns.inspect, { ticket });
    await ask(branding.forHost, { hostName: companyHostName });
    await ask(signOns.proceed, { ticket });
    const { flowId } = await ask(sessions.signIn, { companyHostName, userName, password });
    if (seed) {
      const answer = new TOTP({ secret: seed }).generate();
      await ask(sessions.answer, { flowId, factor: 'totp', answer });
    }
    const back = await follow(await follow((await ask(signOns.proceed, { ticket })).url));
    const code = new URL(back).searchParams.get('code');
    const grant = { grant_type: 'authorization_code', code, redirect_uri: callback };
    return askForTokens({ ...grant, code_verifier: verifier });
  }

  const refresh = (token) => askForTokens({ grant_type: 'refresh_token', refresh_token: token });
  return { signIn, refresh };
}

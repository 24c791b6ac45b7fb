import formBody from '@fastify/formbody';
import type Provider from 'oidc-provider';
import { issuerOf, oidcSignOutRoute } from '#contract/access/sso';
import { anonymous, type Protocol } from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import {
  arrivalOf,
  browserRoute,
  forBrowser,
  sendTo,
  type Arrival,
  type BrowserRequest,
} from '../arrival.ts';
import { keysFor } from '../keys.ts';
import { interact } from './interaction.ts';
import { visits } from './visit.ts';

/** The library adds the digest of the one script that posts an answer back as a form. */
const contentPolicy = "default-src 'none'; script-src 'self'; frame-ancestors 'none'";

/** Koa puts its middleware together anew each time that it is asked for this. */
const answers = new WeakMap<Provider, ReturnType<Provider['callback']>>();

function answerOf(provider: Provider): ReturnType<Provider['callback']> {
  const answer = answers.get(provider) ?? provider.callback();
  answers.set(provider, answer);
  return answer;
}

export const oidcProtocol =
  ({ decide }: SignInRules): Protocol =>
  async (scope, service) => {
    /** By company. Each is made again when its keys have changed, on whichever instance. */
    const providers = new Map<string, { made: string; provider: Provider }>();

    async function providerFor({ runtime, context, hostName }: Arrival): Promise<Provider> {
      const { companyId, address } = context;
      const [issuer, keys] = [issuerOf(address.url, hostName), await keysFor(context, 'oidc')];
      const made = [issuer, ...keys.map(({ id }) => id)].join();
      const known = providers.get(companyId);
      if (known?.made === made) return known.provider;
      const { newProvider } = await import('./provider.ts');
      const contextNow = () =>
        visits.getStore()?.context ?? runtime.read({ companyId, actor: anonymous });
      const provider = newProvider({ runtime, decide, contextNow }, issuer, keys);
      provider.on('server_error', (_, { stack }) =>
        service.options.log.error({ stack }, 'request failed'),
      );
      providers.set(companyId, { made, provider });
      return provider;
    }

    await scope.register(async (withForms) => {
      await withForms.register(formBody);
      withForms.get(
        '/oidc/:host/interaction/:uid',
        browserRoute,
        forBrowser(service, async (arrival, request, reply) =>
          interact(await providerFor(arrival), { ...arrival, decide }, request, reply),
        ),
      );
      withForms.route({
        ...browserRoute,
        method: ['GET', 'POST'],
        url: `/oidc/:host${oidcSignOutRoute}`,
        handler: forBrowser(service, async (arrival, _, reply) => {
          const { beginSignOut } = await import('./sign-out.ts');
          return sendTo(reply, await beginSignOut(await providerFor(arrival), arrival));
        }),
      });
    });

    await scope.register((unparsed, _, done) => {
      // The library reads each body itself, up to a limit of its own.
      unparsed.removeAllContentTypeParsers();
      unparsed.addContentTypeParser('*', (_request, _body, parsed) => parsed(null));
      unparsed.all('/oidc/:host/*', browserRoute, async (request: BrowserRequest, reply) => {
        const arrival = await arrivalOf(service, request);
        const provider = await providerFor(arrival);
        (await import('./provider.ts')).arrivals.set(request.raw, arrival);

        const { host, protocol, pathname } = new URL(provider.issuer);
        const url = request.url.replace(/^\/[^/]*\/[^/]*/, '');
        Object.assign(request.raw, { url, originalUrl: pathname + url });
        request.raw.headers['x-forwarded-host'] = host;
        request.raw.headers['x-forwarded-proto'] = protocol.slice(0, -1);
        reply.hijack().raw.setHeader('content-security-policy', contentPolicy);
        const visit = { context: arrival.context, unsavedTokens: [] };
        await visits.run(visit, answerOf(provider), request.raw, reply.raw);
      });
      done();
    });
  };

import cookie from '@fastify/cookie';
import formBody from '@fastify/formbody';
import helmet from '@fastify/helmet';
import Fastify, { type FastifyInstance, type FastifyRequest } from 'fastify';
import { randomUUID } from 'node:crypto';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { headers, needsCredential, refusal, routeOf } from '#contract/platform/core';
import { relayCommits } from '../commit-relay.ts';
import type { RequestFacts } from '../context.ts';
import type { Handler } from '../handler.ts';
import type { LocalTargets } from '../outside/reach.ts';
import { perform, type Application, type Listening } from '../pipeline.ts';
import { minutes } from '../time.ts';
import { hashToken } from '../tokens.ts';
import { answer, bodyLimit, logAnswer, refuser } from './answers.ts';
import { limitCalls } from './call-limits.ts';
import { addEventStream } from './event-stream.ts';
import { checkHost, publicAddressOf } from './host-check.ts';
import { addHostedPages } from './hosted-pages.ts';
import { refuseNul } from './nul.ts';
import { openApiDocument } from './openapi.ts';
import { addProbes } from './probes.ts';
import { bearerFromCookie, isFromHostedPage, moveTokenToCookie } from './session-cookie.ts';

export interface ServerOptions extends Listening {
  port: number;
  publicUrl?: string | undefined;
  /** Addresses and ranges whose X-Forwarded-For is believed. Nobody else's is. */
  trustedProxies?: string[] | undefined;
  /** Hosted customers may then have the service connect to its own and to link-local addresses. */
  allowsLocalTargets?: LocalTargets | undefined;
  /** Where the hosted pages were built. By default, beside the running bundle. */
  hostedFolder?: string;
  /** The addresses and ranges that may read `/metrics`. Without it, none are collected. */
  metricsFrom?: string[] | undefined;
  /** For each unknown address, on each route that needs no credential. */
  openCallsPerMinute?: number;
}

declare module 'fastify' {
  interface FastifyContextConfig {
    /** For a route to which another site's page posts a form. It must not read the session cookie. */
    takesOtherOrigins?: boolean;
  }
}

export interface RunningServer {
  url: string;
  port: number;
  close(): Promise<void>;
}

/** How long a stop waits for the requests that are under way. */
const graceMs = 10_000;

/** Kept as it came, because a station signs these exact characters. */
const rawBodies = new WeakMap<FastifyRequest, string>();

const hostCompanies = new WeakMap<FastifyRequest, string>();

function factsOf(
  request: FastifyRequest,
  { runtime }: Application,
  { launchSecret }: ServerOptions,
): RequestFacts {
  const fromHostedPage = isFromHostedPage(request);
  const header = (name: string): string | undefined =>
    fromHostedPage && name === 'authorization'
      ? bearerFromCookie(request, runtime.address)
      : request.headers[name]?.toString();
  return {
    sourceIp: request.ip,
    path: request.url,
    rawBody: rawBodies.get(request) ?? '',
    header,
    fromHostedPage,
    hostCompanyId: hostCompanies.get(request),
    lookups: runtime.lookupsForRequest(),
    fromLauncher:
      !!launchSecret && hashToken(header(headers.launchSecret) ?? '') === hashToken(launchSecret),
  };
}

function parseJsonBodies(server: FastifyInstance): void {
  const parseJson = server.getDefaultJsonParser('error', 'error');
  server.removeAllContentTypeParsers();
  server.addContentTypeParser(
    'application/json',
    { parseAs: 'string' },
    (request, body: string, done) => {
      rawBodies.set(request, body);
      void parseJson(request, body || '{}', done);
    },
  );
}

function addOperation(
  server: FastifyInstance,
  application: Application,
  handler: Handler,
  options: ServerOptions,
): void {
  const { method, path: route } = routeOf(handler.operation);
  // An EMR polls for each person who is waiting, and does not say who it is.
  const times = handler.operation.isPolled ? 100 : 1;

  server.route({
    method,
    url: route.replace(/\{([\w?]+)\}/g, ':$1'),
    bodyLimit: handler.operation.largestBody ?? bodyLimit,
    config: { callLimitTimes: needsCredential(handler.operation) ? undefined : times },
    async handler(request, reply) {
      const input = method === 'GET' ? request.params : (request.body ?? {});
      const facts = factsOf(request, application, options);
      const output = await perform(application, handler, facts, input);
      const value = facts.fromHostedPage
        ? moveTokenToCookie(reply, application.runtime.address, output)
        : output;
      return answer(reply, { ok: true, value });
    },
  });
}

async function addRoutes(
  server: FastifyInstance,
  application: Application,
  options: ServerOptions,
): Promise<void> {
  const { handlers, runtime } = application;
  for (const handler of handlers.filter(({ operation }) => !operation.acceptsForm)) {
    addOperation(server, application, handler, options);
  }
  await server.register(async (withForms) => {
    await withForms.register(formBody);
    for (const handler of handlers.filter(({ operation }) => operation.acceptsForm)) {
      addOperation(withForms, application, handler, options);
    }
  });

  for (const protocol of application.protocols)
    await server.register(async (scope) =>
      protocol(scope, {
        runtime,
        options,
        factsOf: (request) => factsOf(request, application, options),
      }),
    );

  addHostedPages(server, options.hostedFolder ?? path.resolve(import.meta.dirname, '../hosted'));

  let document: object | undefined;
  server.get(
    '/openapi.json',
    () => (document ??= openApiDocument(handlers.map(({ operation }) => operation))),
  );
  addProbes(server, runtime);
}

async function drain(server: FastifyInstance): Promise<void> {
  // A kept-alive connection whose request ends during the stop would otherwise be waited for.
  const sweep = setInterval(() => server.server.closeIdleConnections(), 20);
  const limit = setTimeout(() => server.server.closeAllConnections(), graceMs);
  await server.close().finally(() => [sweep, limit].forEach(clearTimeout));
}

export async function startServer(
  application: Application,
  options: ServerOptions,
): Promise<RunningServer> {
  const { listen, log, tls } = options;
  const { runtime } = application;
  const refuse = refuser(log);
  // Zod does all the checking. Saying so spares the start the loading of Fastify's own compilers.
  const unused = () => () => {
    throw new Error('Routes declare no Fastify schemas.');
  };
  const server = Fastify({
    https: tls ?? null,
    trustProxy: options.trustedProxies ?? false,
    bodyLimit,
    forceCloseConnections: 'idle',
    // A call on a connection that is already open is still served, and gets its envelope.
    return503OnClosing: false,
    routerOptions: { caseSensitive: false, ignoreTrailingSlash: true, maxParamLength: 256 },
    schemaController: { compilersFactory: { buildValidator: unused, buildSerializer: unused } },
    genReqId: (request) =>
      /^[\w-]{1,64}$/.exec(request.headers[headers.trace]?.toString() ?? '')?.[0] ?? randomUUID(),
    frameworkErrors: refuse,
  });

  await server.register(helmet, {
    contentSecurityPolicy: {
      useDefaults: false,
      directives: { defaultSrc: ["'none'"], frameAncestors: ["'none'"] },
    },
  });
  await server.register(cookie);
  await limitCalls(server, application, {
    perMinute: options.openCallsPerMinute ?? 600,
    factsOf: (request) => factsOf(request, application, options),
  });

  server.setErrorHandler(refuse);
  server.setNotFoundHandler((request, reply) => refuse(refusal('unknownRoute'), request, reply));
  refuseNul(server);
  server.addHook('onRequest', async (request) => {
    // A scheduled task looks each minute, so this waits only after a jump. Probes never wait.
    if (!/^\/(healthz|readyz|metrics)/.test(request.url))
      await runtime.clockWatch.look(minutes(2)).catch(() => undefined);
    const companyId = await checkHost(request, runtime, options);
    if (companyId) hostCompanies.set(request, companyId);
  });
  server.addHook('onResponse', (request, reply, done) => {
    logAnswer(log, request, reply);
    done();
  });
  runtime.allowsLocalTargets = options.allowsLocalTargets ?? false;
  parseJsonBodies(server);
  const openStreams = addEventStream(server, application, (request) =>
    factsOf(request, application, options),
  );
  if (options.metricsFrom)
    (await import('./metrics.ts')).addMetrics(server, options.metricsFrom, {
      runtime,
      openStreams,
    });
  await addRoutes(server, application, options);

  await server
    .listen({ host: listen, port: options.port })
    .catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'EADDRINUSE' ? refusal('portBusy', { port: options.port }) : error;
    });
  const { port } = server.server.address() as AddressInfo;
  const url = `${tls ? 'https' : 'http'}://${listen.includes(':') ? `[${listen}]` : listen}:${port}`;
  runtime.address = publicAddressOf(options, port);
  const stopRelay = relayCommits(runtime);
  return { url, port, close: () => drain(server).finally(stopRelay) };
}

import cookie from '@fastify/cookie';
import formBody from '@fastify/formbody';
import helmet from '@fastify/helmet';
import rateLimit from '@fastify/rate-limit';
import Fastify, { type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { sql } from 'kysely';
import { randomUUID } from 'node:crypto';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import {
  eventsPath,
  headers,
  isRefusal,
  needsCredential,
  refusal,
  routeOf,
  writeEnvelope,
  type Refusal,
  type Result,
} from '../../../contract/core/index.ts';
import type { RequestFacts } from '../context.ts';
import { isDamage } from '../database/sqlite.ts';
import type { Handler } from '../handler.ts';
import { authenticate, perform, type Application, type Listening } from '../pipeline.ts';
import { hashToken } from '../tokens.ts';
import { streamEvents } from './event-stream.ts';
import { companyAtHost, isOwnHost, publicAddressOf } from './host-check.ts';
import { addHostedPages } from './hosted-pages.ts';
import { openApiDocument } from './openapi.ts';
import { bearerFromCookie, isFromHostedPage, moveTokenToCookie } from './session-cookie.ts';

export interface ServerOptions extends Listening {
  port: number;
  publicUrl?: string | undefined;
  /** Addresses and ranges whose X-Forwarded-For is believed. Nobody else's is. */
  trustedProxies?: string[] | undefined;
  /** Hosted customers may then have the service connect to its own and to link-local addresses. */
  allowsLocalTargets?: boolean | undefined;
  /** Where the hosted pages were built. By default, beside the running bundle. */
  hostedFolder?: string;
  launchSecret?: string;
  /** For each address, on each route that needs no credential. */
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

const bodyLimit = 1024 * 1024;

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
    fromLauncher:
      !!launchSecret && hashToken(header(headers.launchSecret) ?? '') === hashToken(launchSecret),
  };
}

function answer(reply: FastifyReply, result: Result<unknown>): FastifyReply {
  const { status, body } = writeEnvelope(result);
  return reply
    .code(status)
    .header('cache-control', 'no-store')
    .header(headers.trace, reply.request.id)
    .send(body);
}

function refusalFor(error: unknown, request: FastifyRequest): Refusal {
  if (isRefusal(error)) return error;
  if (isDamage(error)) return refusal('databaseDamaged');
  const status = error instanceof Error && 'statusCode' in error ? Number(error.statusCode) : 500;
  const limit = `${(request.routeOptions.bodyLimit || bodyLimit) / bodyLimit} MB`;
  if (status === 413) return refusal('requestTooLarge', { limit });
  return refusal(status < 500 ? 'malformedRequest' : 'unexpected');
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
  // A whole ward's phones may poll from one address.
  const max = (options.openCallsPerMinute ?? 600) * (handler.operation.isPolled ? 20 : 1);
  const limit = { max, timeWindow: 60_000 };
  server.route({
    method,
    url: route.replace(/\{([\w?]+)\}/g, ':$1'),
    bodyLimit: handler.operation.largestBody ?? bodyLimit,
    config: { rateLimit: !needsCredential(handler.operation) && limit },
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

  server.get(eventsPath, async (request, reply) => {
    const facts = factsOf(request, application, options);
    const caller = await authenticate(application, facts);
    await streamEvents(application, { ...caller, request: facts }, reply.raw);
    reply.hijack();
  });

  addHostedPages(server, options.hostedFolder ?? path.resolve(import.meta.dirname, '../hosted'));

  let document: object | undefined;
  server.get(
    '/openapi.json',
    () => (document ??= openApiDocument(handlers.map(({ operation }) => operation))),
  );
  server.get('/healthz', () => ({ status: 'ok' }));
  server.get('/readyz', (_, reply) =>
    sql`select 1`.execute(runtime.installation).then(
      () => ({ status: 'ok' }),
      () => reply.code(503).send({ status: 'database unreachable' }),
    ),
  );
}

export async function startServer(
  application: Application,
  options: ServerOptions,
): Promise<RunningServer> {
  const { listen, log, tls } = options;
  const refuse = (error: unknown, request: FastifyRequest, reply: FastifyReply): void => {
    const { failure } = refusalFor(error, request);
    if (failure.error === 'unexpected' || failure.error === 'databaseDamaged') {
      // Only the stack: a driver's error object can carry the values of the failed statement.
      log.error(
        { trace: request.id, stack: error instanceof Error ? error.stack : String(error) },
        'request failed',
      );
    }
    void answer(reply, { ok: false, failure });
  };
  // Zod does all the checking. Saying so spares the start the loading of Fastify's own compilers.
  const unused = () => () => {
    throw new Error('Routes declare no Fastify schemas.');
  };
  const server = Fastify({
    https: tls ?? null,
    trustProxy: options.trustedProxies ?? false,
    bodyLimit,
    forceCloseConnections: true,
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
  await server.register(rateLimit, {
    global: false,
    errorResponseBuilder: () => refusal('tooManyRequests'),
  });
  server.setErrorHandler(refuse);
  server.setNotFoundHandler((request, reply) => refuse(refusal('unknownRoute'), request, reply));
  server.addHook('onRequest', async (request) => {
    const { host, origin } = request.headers;
    const { installation, address } = application.runtime;
    const companyId = await companyAtHost(installation, host, address);
    if (companyId) hostCompanies.set(request, companyId);
    const claimed = request.routeOptions.config.takesOtherOrigins ? { host } : { host, origin };
    if (!isOwnHost(claimed, options, companyId !== undefined)) throw refusal('wrongHost');
  });
  server.addHook('onResponse', (request, reply, done) => {
    const facts = {
      trace: request.id,
      correlation: request.headers[headers.correlation],
      route: request.routeOptions.url,
    };
    log.info({ ...facts, status: reply.statusCode, ms: Math.round(reply.elapsedTime) }, 'request');
    done();
  });
  application.runtime.allowsLocalTargets = options.allowsLocalTargets ?? false;
  parseJsonBodies(server);
  await addRoutes(server, application, options);

  await server
    .listen({ host: listen, port: options.port })
    .catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'EADDRINUSE' ? refusal('portBusy', { port: options.port }) : error;
    });
  const { port } = server.server.address() as AddressInfo;
  const url = `${tls ? 'https' : 'http'}://${listen.includes(':') ? `[${listen}]` : listen}:${port}`;
  application.runtime.address = publicAddressOf(options, port);
  return { url, port, close: () => server.close() };
}

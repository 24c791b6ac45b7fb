// How often a route that needs no credential may be called.
import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { refusal } from '#contract/platform/core';
import { serviceActor, type RequestFacts } from '../context.ts';
import { networkOf } from '../network.ts';
import type { Application, CallerRecogniser } from '../pipeline.ts';
import { minutes } from '../time.ts';
import { sharedRateCounts } from './rate-counts.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Limits the route, to this many times the usual number of calls. */
    callLimitTimes?: number | undefined;
  }
}

type KnownCaller = NonNullable<Awaited<ReturnType<CallerRecogniser>>>;

const timeWindow = minutes(1);
/** With the usual limit, 60,000 calls a minute: six for each person of a shift change of 10,000. */
const moreForKnownCallers = 100;

export async function limitCalls(
  server: FastifyInstance,
  { runtime, knownCallers }: Application,
  { perMinute, factsOf }: { perMinute: number; factsOf: (request: FastifyRequest) => RequestFacts },
): Promise<void> {
  await server.register(rateLimit, {
    global: false,
    // SQLite has one instance, which can count in its memory.
    ...(runtime.engine === 'postgres' && { store: sharedRateCounts(runtime) }),
  });

  const limiter = (times: number, callerOf: (request: FastifyRequest) => string) => {
    const count = server.createRateLimit({
      timeWindow,
      max: ({ routeOptions }) => perMinute * times * (routeOptions.config.callLimitTimes ?? 1),
      keyGenerator: (request) => `${request.routeOptions.url} ${callerOf(request)}`,
    });
    return async (request: FastifyRequest): Promise<boolean> => {
      const counted = await count(request);
      return counted.isAllowed || !counted.isExceeded;
    };
  };

  const recognised = new WeakMap<FastifyRequest, KnownCaller>();
  const admitsAddress = limiter(1, ({ ip }) => networkOf(ip));
  const admitsKnown = limiter(
    moreForKnownCallers,
    (request) => `as ${recognised.get(request)?.id}`,
  );

  const reportedAt = new Map<string, number>();
  async function report({ companyId, ...subject }: KnownCaller): Promise<void> {
    const now = runtime.clock();
    if (Math.abs(now - (reportedAt.get(subject.id) ?? 0)) < timeWindow) return;
    reportedAt.set(subject.id, now);
    await runtime.record({ companyId, actor: serviceActor }, { event: 'callsLimited', subject });
  }

  // Nobody is looked up until their address is past a stranger's limit, so ordinary calls pay nothing.
  server.addHook('preHandler', async (request) => {
    if (!request.routeOptions.config.callLimitTimes || (await admitsAddress(request))) return;

    let caller: KnownCaller | undefined;
    for (const recognise of knownCallers)
      caller ??= await recognise(runtime, factsOf(request), request.body);
    if (caller) {
      recognised.set(request, caller);
      if (await admitsKnown(request)) return;
      await report(caller);
    }
    throw refusal('tooManyRequests');
  });
}

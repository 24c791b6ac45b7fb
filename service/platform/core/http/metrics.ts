import type { FastifyInstance, FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { eventsPath, productVersion, refusal } from '#contract/platform/core';
import { countOf } from '../database/queries.ts';
import type { Runtime } from '../runtime.ts';
import { isDatabaseUp, probe } from './probes.ts';

interface Sources {
  runtime: Runtime;
  openStreams: () => number;
}

function isAllowed(request: FastifyRequest, allowed: string[]): boolean {
  // A proxy that is not trusted would lend its own address to everyone behind it.
  const isRelayed = 'x-forwarded-for' in request.headers && (request.ips?.length ?? 1) === 1;
  if (isRelayed || !ipaddr.isValid(request.ip)) return false;
  const asker = ipaddr.process(request.ip);
  return allowed.some((entry) => {
    const range = ipaddr.parseCIDR(
      entry.includes('/') ? entry : `${entry}/${entry.includes(':') ? 128 : 32}`,
    );
    return range[0].kind() === asker.kind() && asker.match(range);
  });
}

/** Prometheus's text format. Labels hold routes' patterns, and never a person or a company. */
export function addMetrics(
  server: FastifyInstance,
  allowed: string[],
  { runtime, openStreams }: Sources,
): void {
  const register = new Registry();
  const about = (name: string, help: string) => ({
    name: `lanyard_${name}`,
    help,
    registers: [register],
  });
  collectDefaultMetrics({ register, eventLoopMonitoringPrecision: 100 });
  new Gauge({ ...about('build_info', 'Always 1.'), labelNames: ['version', 'engine'] }).set(
    { version: productVersion, engine: runtime.engine },
    1,
  );
  const requests = new Counter({
    ...about('http_requests_total', 'Requests answered.'),
    labelNames: ['method', 'route', 'status'],
  });
  const durations = new Histogram({
    ...about('http_request_duration_seconds', 'Time to answer a request.'),
    labelNames: ['route'],
    buckets: [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10],
  });
  const streams = new Gauge(about('event_streams', 'Consoles that follow this instance live.'));
  const database = new Gauge(about('database_up', '1 while the database answers.'));
  const jobs = new Gauge({
    ...about('jobs', "The last day's jobs, on all instances."),
    labelNames: ['state'],
  });

  server.addHook('onResponse', ({ method, routeOptions: { url: route = 'none' } }, reply, done) => {
    requests.inc({ method, route, status: reply.statusCode });
    if (route !== eventsPath) durations.observe({ route }, reply.elapsedTime / 1000);
    done();
  });

  server.get('/metrics', probe, async (request, reply) => {
    if (!isAllowed(request, allowed)) throw refusal('metricsNotAllowed');
    const isUp = await isDatabaseUp(runtime);
    database.set(Number(isUp));
    streams.set(openStreams());
    jobs.reset();
    const all = runtime.installation.selectFrom('jobs');
    for (const state of isUp ? (['running', 'failed'] as const) : [])
      jobs.set({ state }, await countOf(all.where('state', '=', state)));
    return reply.type(register.contentType).send(await register.metrics());
  });
}

import type { FastifyInstance } from 'fastify';
import { sql } from 'kysely';
import { setTimeout as pause } from 'node:timers/promises';
import type { Runtime } from '../runtime.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** For load balancers and monitors, which ask an instance by its own address. */
    isProbe?: boolean;
  }
}

export const probe = { config: { isProbe: true } };

const patienceMs = 2000;

export function isDatabaseUp({ installation }: Runtime): Promise<boolean> {
  const answering = sql`select 1`.execute(installation).then(
    () => true,
    () => false,
  );
  return Promise.race([answering, pause(patienceMs, false, { ref: false })]);
}

/** Health asks nothing of the database: restarting an instance would not bring that back. */
export function addProbes(server: FastifyInstance, runtime: Runtime): void {
  server.get('/healthz', probe, () => ({ status: 'ok' }));
  server.get('/readyz', probe, async (_, reply) =>
    (await isDatabaseUp(runtime))
      ? { status: 'ok' }
      : reply.code(503).send({ status: 'database unreachable' }),
  );
}

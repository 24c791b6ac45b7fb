import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Logger } from 'pino';
import {
  headers,
  isRefusal,
  refusal,
  writeEnvelope,
  type ErrorName,
  type Refusal,
  type Result,
} from '#contract/platform/core';
import { storageRefusal } from '../database/faults.ts';

export const bodyLimit = 1024 * 1024;

const refusedWith = new WeakMap<FastifyRequest, ErrorName>();

export function answer(reply: FastifyReply, result: Result<unknown>): FastifyReply {
  const { status, body } = writeEnvelope(result);
  return reply
    .code(status)
    .header('cache-control', 'no-store')
    .header(headers.trace, reply.request.id)
    .send(body);
}

function refusalFor(error: unknown, request: FastifyRequest): Refusal {
  const status = error instanceof Error && 'statusCode' in error ? Number(error.statusCode) : 500;
  const limit = `${(request.routeOptions.bodyLimit || bodyLimit) / bodyLimit} MB`;
  if (status === 413) return refusal('requestTooLarge', { limit });
  if (status < 500) return refusal('malformedRequest');
  return storageRefusal(error) ?? refusal('unexpected');
}

/** Answers any error with an envelope, and logs those that are the service's own trouble. */
export function refuser(log: Logger) {
  return (error: unknown, request: FastifyRequest, reply: FastifyReply): void => {
    const { failure } = isRefusal(error) ? error : refusalFor(error, request);
    refusedWith.set(request, failure.error);
    void answer(reply, { ok: false, failure });
    if (isRefusal(error) || reply.statusCode < 500) return;
    // Only the stack: a driver's error object can carry the values of the failed statement.
    const stack = error instanceof Error ? error.stack : String(error);
    log.error({ trace: request.id, stack }, 'request failed');
  };
}

/** The route's pattern stands for the path, which may hold a one-time code. */
export function logAnswer(log: Logger, request: FastifyRequest, reply: FastifyReply): void {
  const isRoutine = request.routeOptions.config.isProbe && reply.statusCode === 200;
  log[isRoutine ? 'debug' : 'info'](
    {
      trace: request.id,
      correlation: request.headers[headers.correlation],
      method: request.method,
      route: request.routeOptions.url,
      status: reply.statusCode,
      error: refusedWith.get(request),
      ms: Math.round(reply.elapsedTime),
    },
    'request',
  );
}

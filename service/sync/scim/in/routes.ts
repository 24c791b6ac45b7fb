import type { FastifyReply, FastifyRequest } from 'fastify';
import { STATUS_CODES } from 'node:http';
import {
  errors,
  isRefusal,
  message,
  refusal,
  type ErrorName,
  type Refusal,
} from '#contract/platform/core';
import { scimPath } from '#contract/sync/scim';
import type { UserExtensions } from '#service/people/users';
import { storageRefusal, unlessFull, type Protocol } from '#service/platform/core';
import { writeLog } from '../log.ts';
import { mediaType, partOf, textOf, urns } from '../standard.ts';
import type { Answer } from './answer.ts';
import { findClient, type Client } from './tokens.ts';
import { limits } from './values.ts';

const scimTypes: Partial<Record<ErrorName, string>> = {
  scimInvalidSyntax: 'invalidSyntax',
  scimInvalidFilter: 'invalidFilter',
  scimInvalidPath: 'invalidPath',
  scimInvalidValue: 'invalidValue',
  invalidInput: 'invalidValue',
  scimNoTarget: 'noTarget',
  scimReadOnly: 'mutability',
  userNameTaken: 'uniqueness',
  emailTaken: 'uniqueness',
  groupNameTaken: 'uniqueness',
  scimLeaversRecord: 'uniqueness',
  notAddedAgain: 'uniqueness',
};

function errorAnswer(status: number, detail = STATUS_CODES[status], scimType?: string): Answer {
  return {
    status,
    body: { schemas: [urns.error], status: String(status), scimType, detail },
    headers: status === 401 ? { 'www-authenticate': 'Bearer' } : {},
  };
}

/** Undefined for a fault of the service's own. */
function refusalFor(error: unknown): Refusal | undefined {
  if (isRefusal(error)) return error;
  const status = Number(partOf(error).statusCode ?? 500);
  if (status === 413)
    return refusal('requestTooLarge', { limit: `${limits.bodyBytes / 2 ** 20} MB` });
  if (status >= 500) return storageRefusal(error);
  return refusal('scimInvalidSyntax', { problem: message('scim', 'notAnObject') });
}

const pathOf = ({ params }: FastifyRequest): string => textOf(partOf(params)['*']) ?? '';

export const scimProtocol =
  (extensions: UserExtensions): Protocol =>
  (scope, { runtime, factsOf }) => {
    const visits = new WeakMap<
      FastifyRequest,
      { client: Client; subject: string | null; note?: string }
    >();

    /** The log gets neither the query nor the body, which may hold a password. */
    async function log(request: FastifyRequest, { status, body }: Answer): Promise<void> {
      const visit = visits.get(request);
      if (!visit) return;
      const { caller } = visit.client;
      await writeLog(runtime.read(caller), {
        applicationId: null,
        party: caller.actor.name,
        action: `${request.method} /${pathOf(request)}`,
        subject: visit.subject,
        status,
        problem: status < 400 ? (visit.note ?? null) : textOf(body?.detail),
      });
    }

    async function send(reply: FastifyReply, given: Answer): Promise<FastifyReply> {
      const answer = given.status === 405 ? { ...errorAnswer(405), ...given } : given;
      // With the database away there is no log to write to.
      if (answer.status !== 503) await unlessFull(log(reply.request, answer));
      void reply.code(answer.status).headers({ 'cache-control': 'no-store', ...answer.headers });
      return answer.body ? reply.type(mediaType).send(JSON.stringify(answer.body)) : reply.send();
    }

    const parseJson = scope.getDefaultJsonParser('error', 'error');
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'string' }, (request, body: string, done) =>
      body ? void parseJson(request, body, done) : done(null),
    );

    // Before the body is read, so that a stranger's never is.
    scope.addHook('onRequest', async (request) => {
      const client = await findClient(runtime, factsOf(request));
      visits.set(request, { client, subject: null });
      if (client.isRevoked) throw refusal('scimTokenInvalid');
    });

    scope.setErrorHandler(async (error, request, reply) => {
      const { failure } = refusalFor(error) ?? refusal('unexpected');
      const answer = errorAnswer(
        errors[failure.error][0],
        failure.message,
        scimTypes[failure.error],
      );
      if (failure.error !== 'unexpected') return send(reply, answer);
      // The server's own handler is the one that records the stack.
      await unlessFull(log(request, answer));
      throw error;
    });

    scope.all(`${scimPath}/*`, { bodyLimit: limits.bodyBytes }, async (request, reply) => {
      const visit = visits.get(request);
      if (!visit) throw refusal('scimTokenInvalid');
      const { answer } = await import('./answer.ts');
      const scimRequest = {
        runtime,
        client: visit.client,
        method: request.method,
        path: pathOf(request),
        query: partOf(request.query),
        body: request.body,
        concerns: ({ name }: { name: string }) => void (visit.subject ??= name),
        note: (text: string) => void (visit.note = text),
      };
      return send(reply, await answer(scimRequest, extensions));
    });
  };

// Where a browser leaves for a provider, and where it comes back.
import formBody from '@fastify/formbody';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { providerTypes } from '#contract/access/identity-providers';
import { id, message, providerReturnPath, refusal } from '#contract/platform/core';
import { minutes, type Protocol, type ReadContext } from '#service/platform/core';
import { causeOf, longestSubject, type Claims, type Request } from './claims.ts';
import { findProvider, type Provider } from './provider.ts';
import { authRequests, type Outcome, type AuthRequestRow } from './auth-request.ts';

type Arrival = FastifyRequest<{ Params: { providerId: string } }>;

const clockToleranceMs = 30_000;
/** For two times by one clock, which are given in whole seconds. */
const roundingMs = 5000;

const protocolOf = ({ type }: Provider) =>
  type === providerTypes.saml ? import('./saml.ts') : import('./oidc.ts');

function fieldsOf({ method, body, query }: Arrival): URLSearchParams {
  const given = Object.entries((method === 'POST' ? body : query) ?? {});
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
}

function requestOf({ keyring }: ReadContext, authRequest: AuthRequestRow, state: string): Request {
  const verifier = keyring.open(authRequest.sealedVerifier, authRequest.stateHash);
  return { state, nonce: authRequest.nonce, verifier, needsFresh: authRequest.needsFresh === 1 };
}

function outcomeFrom(
  { now }: ReadContext,
  authRequest: AuthRequestRow,
  { issuedAt, ...claims }: Claims,
): Outcome {
  const isUsable = (text: string): boolean => text.length <= longestSubject && !/\0/.test(text);
  if (!claims.subject || !isUsable(claims.subject) || !isUsable(claims.address ?? ''))
    return { fault: message('providerFaults', 'unusable') };
  // A provider's times are of the real clock, as the libraries read them too.
  const [signedInAt, elapsedMs] = [claims.authenticatedAt ?? 0, now - authRequest.begunAt];
  // Both are asked: its clock may be ahead of ours, and Microsoft dates its answers five minutes back.
  const isFresh =
    Date.now() - signedInAt <= elapsedMs + clockToleranceMs &&
    (issuedAt ?? 0) - signedInAt <= elapsedMs + roundingMs;
  return { identity: { ...claims, isFresh } };
}

export const providerRoutes: Protocol = async (scope, { runtime, factsOf }) => {
  async function openAuthRequest(arrival: Arrival, state: string) {
    const open = await authRequests.open({ runtime, request: factsOf(arrival) }, state);
    if (open?.row.providerId !== arrival.params.providerId) return undefined;
    const { row: authRequest, caller } = open;
    const context = runtime.read(caller);
    const provider = await findProvider(context, authRequest.providerId);
    return {
      authRequest,
      caller,
      context,
      provider,
      request: requestOf(context, authRequest, state),
    };
  }

  const send = (reply: FastifyReply, url: string): FastifyReply =>
    reply.header('cache-control', 'no-store').redirect(url, 303);

  /** Through a page of ours, since a provider's page may forbid its form to lead on to loopback. */
  const sendBack = (reply: FastifyReply, fields: Record<string, string> = {}): FastifyReply =>
    send(reply, `${runtime.address.url}${providerReturnPath}#${new URLSearchParams(fields)}`);

  const receive = (stateField: string) => async (arrival: Arrival, reply: FastifyReply) => {
    const fields = fieldsOf(arrival);
    const open = await openAuthRequest(arrival, fields.get(stateField) ?? '');
    if (!open) return sendBack(reply);
    const { authRequest, caller, context, provider, request } = open;
    const outcome = await (
      await protocolOf(provider)
    )
      .claimsFrom(context, provider, request, fields)
      .then(
        (claims) => outcomeFrom(context, authRequest, claims),
        (error: unknown): Outcome => ({ fault: causeOf(error) }),
      );

    const code = await runtime.write(
      caller,
      'identityProviderAnswered',
      (writing) => {
        if (!outcome.identity) {
          const detail = { problem: outcome.fault };
          writing.audit({ subject: provider, failure: 'idpAnswerRefused', detail });
        }
        const ended = { outcome: JSON.stringify(outcome), expiresAt: writing.now + minutes(2) };
        return authRequests.issueCode(writing, authRequest, ended);
      },
      { people: [] },
    );
    return sendBack(reply, code ? { code, port: String(authRequest.returnPort ?? '') } : {});
  };

  const config = { callLimitTimes: 1 };
  await scope.register(formBody);

  scope.get('/idp/:providerId/start', { config }, async (arrival: Arrival, reply) => {
    const open = await openAuthRequest(arrival, fieldsOf(arrival).get('state') ?? '');
    if (!open) return sendBack(reply);
    const { context, provider, request } = open;
    return send(reply, await (await protocolOf(provider)).signOnUrl(context, provider, request));
  });

  scope.get('/idp/:providerId/callback', { config }, receive('state'));

  scope.post(
    '/idp/:providerId/acs',
    { config: { ...config, takesOtherOrigins: true }, bodyLimit: 128 * 1024 },
    receive('RelayState'),
  );

  // It follows from the id alone, so the other side can read it before the provider is saved here.
  scope.get('/idp/:providerId/metadata', { config }, async ({ params }: Arrival, reply) => {
    const providerId = id.safeParse(params.providerId).data;
    if (!providerId) throw refusal('unknownRoute');
    const { ownMetadata } = await import('./saml.ts');
    return reply
      .type('application/samlmetadata+xml')
      .send(ownMetadata(runtime.address.url, providerId));
  });
};

import formBody from '@fastify/formbody';
import type { FastifyReply } from 'fastify';
import { samlAddressesOf } from '#contract/access/sso';
import { refusal } from '#contract/platform/core';
import { readCertificate, type Protocol } from '#service/platform/core';
import type { Decide, SignInRules } from '#service/sign-in/decision';
import {
  arrivalOf,
  browserRoute,
  detailOf,
  forBrowser,
  sendTo,
  type Arrival,
  type BrowserRequest,
} from '../arrival.ts';
import { keysFor } from '../keys.ts';
import { beginSignOn, redeem } from '../sign-on.ts';
import { samlApplications } from './applications.ts';
import { readRequest, signedPartOf } from './request.ts';

/** The standard allows 80 bytes, and applications send far more. */
const longestRelayState = 8000;

type Known = Awaited<ReturnType<typeof samlApplications>>[number];

async function findKnown(
  { context }: Arrival,
  isWanted: (known: Known) => boolean,
  entityId?: string,
) {
  const known = (await samlApplications(context)).find(isWanted);
  if (known?.application.status !== 'active')
    throw refusal(
      'applicationUnknown',
      known ? detailOf(known.application) : { problem: entityId?.slice(0, 300) ?? '' },
    );
  return known;
}

const addressesAt = ({ context, hostName }: Arrival) =>
  samlAddressesOf(context.address.url, hostName);

async function receive(arrival: Arrival, { method, url }: BrowserRequest, reply: FastifyReply) {
  const { context, field } = arrival;
  const request = readRequest(field('SAMLRequest') ?? '');
  const known = await findKnown(
    arrival,
    ({ entityId }) => entityId === request.issuer,
    request.issuer,
  );
  const { application, consumerUrls, requestCertificate } = known;
  const { signOnUrl, respondUrl } = addressesAt(arrival);
  const about = (problem: string) => ({ ...detailOf(application), problem: problem.slice(0, 300) });

  if (requestCertificate) {
    const { isSignedWith } = await import('./library.ts');
    const [signature = '', algorithm = ''] = [field('Signature'), field('SigAlg')];
    const signed = method === 'POST' ? request : { text: signedPartOf(url), signature, algorithm };
    if (!isSignedWith(readCertificate(requestCertificate)?.toString() ?? '', signed))
      throw refusal('samlRequestUnsigned', detailOf(application));
  }
  const { destination = signOnUrl, consumerUrl = consumerUrls[0] ?? '' } = request;
  const relayState = field('RelayState') ?? '';
  if (destination !== signOnUrl) throw refusal('samlRequestUnreadable', about(destination));
  // The list keeps no indexes, and a guess could send the answer to the wrong site.
  if (request.isByIndex && consumerUrls.length > 1)
    throw refusal('returnAddressUnknown', about('AssertionConsumerServiceIndex'));
  if (relayState.length > longestRelayState)
    throw refusal('samlRequestUnreadable', about('RelayState'));
  if (!consumerUrls.includes(consumerUrl))
    throw refusal('returnAddressUnknown', about(consumerUrl));

  const asked = { consumerUrl, relayState, requestId: request.id };
  if (request.isPassive) return (await import('./response.ts')).respond(arrival, reply, asked);
  const purpose = { kind: 'saml', url: respondUrl, ...asked } as const;
  const notBefore = request.needsFreshSignIn ? context.now : 0;
  return sendTo(reply, await beginSignOn(context, application, purpose, notBefore));
}

async function start(arrival: Arrival, { params }: BrowserRequest, reply: FastifyReply) {
  const known = await findKnown(arrival, ({ application }) => application.id === params.id);
  const { application, consumerUrls, relayState } = known;
  if (!known.allowsUnsolicited) throw refusal('unsolicitedRefused', detailOf(application));
  const page = await beginSignOn(arrival.context, application, {
    kind: 'saml',
    url: addressesAt(arrival).respondUrl,
    consumerUrl: consumerUrls[0] ?? '',
    requestId: null,
    relayState,
  });
  return sendTo(reply, page);
}

async function finish(arrival: Arrival, decide: Decide, reply: FastifyReply) {
  const granted = await redeem(arrival.context, decide, arrival.field('code') ?? '');
  if (granted.purpose.kind !== 'saml') throw refusal('signOnExpired');
  return (await import('./response.ts')).respond(arrival, reply, granted.purpose, granted);
}

export const samlProtocol =
  ({ decide }: SignInRules): Protocol =>
  async (scope, service) => {
    await scope.register(formBody);
    const handler = forBrowser(service, receive);
    scope.route({ ...browserRoute, method: ['GET', 'POST'], url: '/saml/:host/sso', handler });
    scope.get('/saml/:host/start/:id', browserRoute, forBrowser(service, start));
    scope.get(
      '/saml/:host/respond',
      browserRoute,
      forBrowser(service, (arrival, _, reply) => finish(arrival, decide, reply)),
    );

    scope.get('/saml/:host/metadata', browserRoute, async (request: BrowserRequest, reply) => {
      const { context, hostName } = await arrivalOf(service, request);
      const { ownMetadata } = await import('./own-metadata.ts');
      const xml = ownMetadata(context, hostName, await keysFor(context, 'saml'));
      return reply.type('application/samlmetadata+xml').send(xml);
    });
  };

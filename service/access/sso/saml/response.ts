import type { FastifyReply } from 'fastify';
import { randomBytes, randomUUID } from 'node:crypto';
import { samlAddressesOf } from '#contract/access/sso';
import { message } from '#contract/platform/core';
import { settingsOfKind } from '#service/access/applications';
import { isoTime, minutes } from '#service/platform/core';
import type { Arrival } from '../arrival.ts';
import { keysFor } from '../keys.ts';
import type { SignOnPurpose, Granted } from '../sign-on.ts';
import { attributesOf, nameIdOf } from './attributes.ts';
import { fill, sign } from './library.ts';

type Asked = Omit<Extract<SignOnPurpose, { kind: 'saml' }>, 'kind' | 'url'>;

const urn = 'urn:oasis:names:tc:SAML:2.0';

/** An XML id cannot begin with a digit. */
const newId = (): string => `_${randomUUID()}`;

function commonValues({ context, hostName }: Arrival, { consumerUrl, requestId }: Asked) {
  const issuer = samlAddressesOf(context.address.url, hostName).entityId;
  return { id: newId(), now: isoTime(context.now), issuer, consumerUrl, requestId };
}

async function assertionOf(arrival: Arrival, asked: Asked, granted: Granted): Promise<string> {
  const { context } = arrival;
  const { application, person, session } = granted;
  const opening = fill(
    `<saml:Assertion xmlns:saml="${urn}:assertion" ID="{id}" Version="2.0" IssueInstant="{now}">
      <saml:Issuer>{issuer}</saml:Issuer>
      <saml:Subject>
        <saml:NameID Format="{format}">{value}</saml:NameID>
        <saml:SubjectConfirmation Method="${urn}:cm:bearer">
          <saml:SubjectConfirmationData NotOnOrAfter="{end}" Recipient="{consumerUrl}" InResponseTo="{requestId}"/>
        </saml:SubjectConfirmation>
      </saml:Subject>
      <saml:Conditions NotBefore="{start}" NotOnOrAfter="{end}">
        <saml:AudienceRestriction><saml:Audience>{audience}</saml:Audience></saml:AudienceRestriction>
      </saml:Conditions>
      <saml:AuthnStatement AuthnInstant="{signedInAt}" SessionIndex="{id}" SessionNotOnOrAfter="{sessionEnd}">
        <saml:AuthnContext><saml:AuthnContextClassRef>{how}</saml:AuthnContextClassRef></saml:AuthnContext>
      </saml:AuthnStatement>`,
    {
      ...commonValues(arrival, asked),
      ...nameIdOf(application, person),
      audience: settingsOfKind(application, 'saml').entityId,
      // A minute early, for an application whose clock is behind.
      start: isoTime(context.now - minutes(1)),
      end: isoTime(context.now + minutes(5)),
      signedInAt: isoTime(session.startedAt),
      sessionEnd: isoTime(session.expiresAt),
      how: `${urn}:ac:classes:${session.factors.startsWith('password') ? 'PasswordProtectedTransport' : 'unspecified'}`,
    },
  );
  const attributes = (await attributesOf(context, application, granted)).flatMap(
    ({ name, values }) => [
      fill(`<saml:Attribute Name="{name}" NameFormat="${urn}:attrname-format:{format}">`, {
        name,
        format: name.includes(':') ? 'uri' : 'basic',
      }),
      ...values.map((value) =>
        fill('<saml:AttributeValue>{value}</saml:AttributeValue>', { value }),
      ),
      '</saml:Attribute>',
    ],
  );
  const statement = `<saml:AttributeStatement>${attributes.join('')}</saml:AttributeStatement>`;
  return `${opening}${attributes.length > 0 ? statement : ''}</saml:Assertion>`;
}

/** Both are signed, since applications differ in which they demand. */
async function responseOf(arrival: Arrival, asked: Asked, granted?: Granted): Promise<string> {
  const [key] = await keysFor(arrival.context, 'saml');
  const status = granted
    ? `<samlp:StatusCode Value="${urn}:status:Success"/>`
    : `<samlp:StatusCode Value="${urn}:status:Responder"><samlp:StatusCode Value="${urn}:status:NoPassive"/></samlp:StatusCode>`;
  const opening = fill(
    `<samlp:Response xmlns:samlp="${urn}:protocol" xmlns:saml="${urn}:assertion" ID="{id}" Version="2.0"
      IssueInstant="{now}" Destination="{consumerUrl}" InResponseTo="{requestId}">
      <saml:Issuer>{issuer}</saml:Issuer><samlp:Status>${status}</samlp:Status>`,
    commonValues(arrival, asked),
  );
  const xml = `${opening}${granted ? await assertionOf(arrival, asked, granted) : ''}</samlp:Response>`;
  const inner = granted ? sign(arrival.context, key, xml, ['Response', 'Assertion']) : xml;
  return sign(arrival.context, key, inner, ['Response']);
}

/** Has the browser post the answer. With nothing granted, it says that a sign-in would need the person. */
export async function respond(
  arrival: Arrival,
  reply: FastifyReply,
  asked: Asked,
  granted?: Granted,
): Promise<FastifyReply> {
  const nonce = randomBytes(16).toString('base64');
  const response = Buffer.from(await responseOf(arrival, asked, granted)).toString('base64');
  const relay = asked.relayState && '<input type="hidden" name="RelayState" value="{relayState}">';
  const page = fill(
    `<!doctype html><html lang="en"><meta name="color-scheme" content="light dark"><title>{title}</title>
    <form method="post" action="{consumerUrl}">
      <input type="hidden" name="SAMLResponse" value="{response}">${relay}
      <noscript><button>{title}</button></noscript>
    </form>
    <script nonce="{nonce}">document.forms[0].submit()</script></html>`,
    { ...asked, response, nonce, title: message('ssoFaults', 'continue') },
  );
  // No form-action: a browser would apply it to wherever the application redirects next.
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; frame-ancestors 'none'`;
  return reply
    .headers({ 'content-security-policy': policy, 'cache-control': 'no-store' })
    .type('text/html; charset=utf-8')
    .send(page);
}

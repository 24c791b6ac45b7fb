// A real SAML provider on loopback: samlify reads the requests and signs the answers.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import samlify from 'samlify';
import { findProgram, skipReason } from '#tests/rigs/programs.ts';

export const noOpenssl = skipReason(findProgram('openssl'), 'openssl');
export const nameFormat = (name) =>
  `urn:oasis:names:tc:SAML:${name === 'emailAddress' ? '1.1' : '2.0'}:nameid-format:${name}`;

const { redirect } = samlify.Constants.namespace.binding;

// It demands a check of requests against the XML schema, and brings none.
samlify.setSchemaValidator({ validate: async () => 'not checked' });

export function newSigner(entityID, signOnUrl) {
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=idp -keyout -';
  const pem = execFileSync('openssl', request.split(' '), { encoding: 'utf8', stdio: 'pipe' });
  const [privateKey, signingCert] = pem.split(/(?=-----BEGIN CERTIFICATE)/);
  return samlify.IdentityProvider({
    entityID,
    privateKey,
    signingCert,
    singleSignOnService: [{ Binding: redirect, Location: signOnUrl }],
    singleLogoutService: [{ Binding: redirect, Location: signOnUrl }],
    loginResponseTemplate: { ...samlify.SamlLib.defaultLoginResponseTemplate, attributes: [] },
  });
}

const fromNow = (minutes) => new Date(Date.now() + minutes * 60_000).toISOString();

function fill(template, tags, { attributes, authenticated = 0 }) {
  const statements = `<saml:AuthnStatement AuthnInstant="${fromNow(authenticated)}"><saml:AuthnContext><saml:AuthnContextClassRef>urn:oasis:names:tc:SAML:2.0:ac:classes:Password</saml:AuthnContextClassRef></saml:AuthnContext></saml:AuthnStatement><saml:AttributeStatement>${Object.entries(
    attributes,
  )
    .map(
      ([name, value]) =>
        `<saml:Attribute Name="${name}"><saml:AttributeValue>${value}</saml:AttributeValue></saml:Attribute>`,
    )
    .join('')}</saml:AttributeStatement>`;
  return template
    .replace(/<saml:(Authn|Attribute)Statement.*\1Statement>/, '')
    .replace('</saml:Assertion>', (end) => statements + end)
    .replace(/\{(\w+)\}/g, (_, name) => tags[name] ?? '');
}

export async function startSaml() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const idp = newSigner(origin, `${origin}/sso`);

  /** The form that answers a request. `options` makes it one that should be refused. */
  async function answer(url, { sub, email }, options = {}) {
    const { signer = idp, signs = 'assertion', ends = 5, tags, attributes } = options;
    const query = Object.fromEntries(new URL(url).searchParams);
    const reader = samlify.ServiceProvider({ entityID: 'any' });
    const { extract, samlContent } = await idp.parseLoginRequest(reader, 'redirect', { query });
    const consumer = extract.request.assertionConsumerServiceUrl;
    const metadata = await (await fetch(`${extract.issuer}/metadata`)).text();
    const asker = samlify.ServiceProvider({
      metadata: metadata.replace(/WantAssertionsSigned="true"/, (wish) =>
        signs === 'assertion' ? wish : '',
      ),
    });
    const values = {
      ID: `_${randomUUID()}`,
      AssertionID: `_${randomUUID()}`,
      Destination: consumer,
      SubjectRecipient: asker.entityMeta.getAssertionConsumerService('post'),
      Audience: asker.entityMeta.getEntityID(),
      Issuer: origin,
      IssueInstant: fromNow(0),
      StatusCode: samlify.Constants.StatusCode.Success,
      ConditionsNotBefore: fromNow(ends - 5),
      ConditionsNotOnOrAfter: fromNow(ends),
      SubjectConfirmationDataNotOnOrAfter: fromNow(ends),
      NameIDFormat: nameFormat('persistent'),
      NameID: sub,
      InResponseTo: extract.request.id,
      ...tags,
    };
    const { context } = await signer.createLoginResponse(
      asker,
      { extract },
      'post',
      {},
      (text) => ({
        id: values.ID,
        context: fill(text, values, { ...options, attributes: { mail: email, ...attributes } }),
      }),
    );
    const fields = { SAMLResponse: context, RelayState: query.RelayState };
    return { consumer, fields, isForced: samlContent.includes('ForceAuthn="true"') };
  }

  const peer = {
    origin,
    metadata: idp.getMetadata(),
    person: undefined,
    answer,
    close: () => server.close().closeAllConnections(),
  };
  server.on('request', async (request, response) => {
    if (request.url === '/metadata') return void response.end(peer.metadata);
    if (!request.url.startsWith('/sso?')) return void response.writeHead(404).end();
    const { consumer, fields } = await answer(origin + request.url, peer.person);
    const inputs = Object.entries(fields).map(
      ([name, value]) => `<input type="hidden" name="${name}" value="${value}">`,
    );
    response.setHeader('content-type', 'text/html');
    response.end(
      `<form method="post" action="${consumer}">${inputs.join('')}<button>Continue</button></form>`,
    );
  });
  return peer;
}

// All that speaks SAML. The library is large, so this file is loaded on first use.
import {
  generateServiceProviderMetadata,
  SAML,
  ValidateInResponseTo,
  type Profile,
} from '@node-saml/node-saml';
import { addressesFor } from '#contract/access/identity-providers';
import { message, z } from '#contract/platform/core';
import { minutes, type ReadContext } from '#service/platform/core';
import { textOf, type Claims, type Request } from './claims.ts';
import type { Provider } from './provider.ts';

const usualAddressAttributes = [
  'email',
  'mail',
  'emailAddress',
  'urn:oid:0.9.2342.19200300.100.1.3',
  'http://schemas.xmlsoap.org/ws/2005/05/identity/claims/emailaddress',
];

/** An XML id cannot begin with a digit or a hyphen. */
const requestIdOf = ({ nonce }: Request): string => `_${nonce}`;

function ownSide(serviceUrl: string, providerId: string) {
  const { entityId, consumer } = addressesFor(serviceUrl, providerId);
  return { issuer: entityId, callbackUrl: consumer, identifierFormat: null };
}

export function ownMetadata(serviceUrl: string, providerId: string): string {
  return generateServiceProviderMetadata(ownSide(serviceUrl, providerId));
}

function libraryFor({ address }: ReadContext, { id, peer }: Provider, request: Request): SAML {
  return new SAML({
    ...ownSide(address.url, id),
    entryPoint: peer.signOnUrl,
    idpIssuer: peer.issuer,
    idpCert: peer.certificates ?? [],
    // Providers sign the one, the other or both. With neither demanded, one is still needed.
    wantAssertionsSigned: false,
    wantAuthnResponseSigned: false,
    acceptedClockSkewMs: minutes(1),
    disableRequestedAuthnContext: true,
    forceAuthn: request.needsFresh,
    generateUniqueId: () => requestIdOf(request),
    // The library would remember requests in memory. `isForRequest` checks against the stored one.
    validateInResponseTo: ValidateInResponseTo.never,
  });
}

export function signOnUrl(
  context: ReadContext,
  provider: Provider,
  request: Request,
): Promise<string> {
  return libraryFor(context, provider, request).getAuthorizeUrlAsync(request.state, {});
}

const attributed = z.object({ $: z.record(z.string(), z.unknown()).default({}) });
const confirmation = attributed.extend({
  SubjectConfirmationData: z.array(attributed).default([]),
});

/** The parts of the signed assertion that the library leaves to its caller. */
const signedSchema = z.object({
  Assertion: attributed.extend({
    Subject: z.array(z.object({ SubjectConfirmation: z.array(confirmation).default([]) })),
    AuthnStatement: z.array(attributed),
  }),
});

type Assertion = z.infer<typeof signedSchema>['Assertion'];

function isForRequest({ Subject }: Assertion, request: Request, consumer: string): boolean {
  return Subject.flatMap((subject) => subject.SubjectConfirmation)
    .filter(({ $ }) => $.Method === 'urn:oasis:names:tc:SAML:2.0:cm:bearer')
    .flatMap((bearer) => bearer.SubjectConfirmationData)
    .some(({ $ }) => $.InResponseTo === requestIdOf(request) && $.Recipient === consumer);
}

function identityIn({ settings }: Provider, profile: Profile): Pick<Claims, 'subject' | 'address'> {
  const { addressAttribute, subjectAttribute } = settings;
  const attributes = (profile.attributes ?? {}) as Record<string, unknown>;
  const read = (name: string): string | null => textOf([attributes[name]].flat()[0]);
  const nameId = textOf(profile.nameID);
  const format = textOf(profile.nameIDFormat) ?? '';
  const isNameAnAddress = format.endsWith(':emailAddress');
  const address = addressAttribute
    ? read(addressAttribute)
    : (usualAddressAttributes.map(read).find(Boolean) ?? (isNameAnAddress ? nameId : null));

  const isNameLasting = !isNameAnAddress && !format.endsWith(':transient');
  const subject = subjectAttribute ? read(subjectAttribute) : isNameLasting && nameId;
  // An address passes to a newcomer, who would then be taken for the one who left.
  if (!subject || subject.toLowerCase() === address?.toLowerCase())
    throw new Error(message('providerFaults', 'noLastingId'));
  return { subject, address };
}

export async function claimsFrom(
  context: ReadContext,
  provider: Provider,
  request: Request,
  fields: URLSearchParams,
): Promise<Claims> {
  const { profile } = await libraryFor(context, provider, request).validatePostResponseAsync({
    SAMLResponse: fields.get('SAMLResponse') ?? '',
  });
  const assertion = signedSchema.safeParse(profile?.getAssertion?.()).data?.Assertion;
  if (!profile || !assertion) throw new Error(message('providerFaults', 'noSignIn'));
  if (!isForRequest(assertion, request, addressesFor(context.address.url, provider.id).consumer))
    throw new Error(message('providerFaults', 'otherRequest'));

  return {
    ...identityIn(provider, profile),
    // SAML has no word for an unverified address: the provider signs for all that it sends.
    isVerified: true,
    authenticatedAt: Date.parse(String(assertion.AuthnStatement[0]?.$.AuthnInstant)) || null,
    issuedAt: Date.parse(String(assertion.$.IssueInstant)) || null,
  };
}

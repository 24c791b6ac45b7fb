import { isLoopback, line, message, z } from '#contract/platform/core';
import { domainName } from './domains.ts';

export const providerTypes = { microsoft: 1, google: 2, oidc: 3, saml: 4 } as const;

export type ProviderKind = keyof typeof providerTypes;
export type ProviderType = (typeof providerTypes)[ProviderKind];

export const providerKinds = Object.keys(providerTypes) as ProviderKind[];

export const kindOfProvider = (type: ProviderType): ProviderKind =>
  providerKinds.find((kind) => providerTypes[kind] === type) ?? 'oidc';

export const microsoftAuthority = 'https://login.microsoftonline.com';
export const largestMetadata = 500_000;

export function isSecureAddress(text: string): boolean {
  const url = URL.parse(text);
  if (!url || url.username || url.password) return false;
  return url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url.hostname));
}

const secureAddress = line(2000).min(1).refine(isSecureAddress, message('fields', 'secureAddress'));

const client = {
  clientId: line(300).min(1),
  /** Left out to keep the stored one. */
  clientSecret: line(1000).min(1).optional(),
};

const connection = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal(providerTypes.microsoft),
    tenantId: line(100)
      .toLowerCase()
      .pipe(z.guid(message('fields', 'tenantGuid'))),
    /** Each national cloud has its own. */
    authority: secureAddress.default(microsoftAuthority),
    ...client,
  }),
  z.strictObject({
    type: z.literal(providerTypes.google),
    issuer: secureAddress.default('https://accounts.google.com'),
    ...client,
  }),
  z.strictObject({ type: z.literal(providerTypes.oidc), issuer: secureAddress, ...client }),
  z.strictObject({
    type: z.literal(providerTypes.saml),
    /** One of these two, or neither to keep what was read from a file before. */
    metadataUrl: secureAddress.optional(),
    metadata: z.string().min(1).max(largestMetadata).optional(),
    /** Empty for the NameID. */
    subjectAttribute: line(300).default(''),
    /** Empty for any of the usual names. */
    addressAttribute: line(300).default(''),
  }),
]);

export type Connection = z.output<typeof connection>;

export const providerFields = z.strictObject({
  name: line(60).min(1),
  /** The proven domains whose addresses it may link. */
  domains: z.array(domainName).max(100),
  /** Whether a console refuses a session that the browser already had with the provider. */
  asksEveryTime: z.boolean().default(true),
  connection,
});

/** `required` makes it the only way in for the people of its domains. */
export const providerUse = z.enum(['off', 'offered', 'required']);

export type ProviderUse = z.infer<typeof providerUse>;

export const offeredProvider = z.object({ providerId: z.string(), name: z.string() });

export type OfferedProvider = z.infer<typeof offeredProvider>;

/** What was typed to connect it, less the secret. */
const settingsSchema = z
  .object({
    tenantId: z.string(),
    authority: z.string(),
    issuer: z.string(),
    clientId: z.string(),
    metadataUrl: z.string(),
    subjectAttribute: z.string(),
    addressAttribute: z.string(),
  })
  .partial();

export type ProviderSettings = z.infer<typeof settingsSchema>;

export const providerSchema = offeredProvider.extend({
  type: z.literal(Object.values(providerTypes)),
  /** As the provider names itself: an OpenID issuer, or a SAML entity id. */
  issuer: z.string(),
  settings: settingsSchema,
  certificateExpiresAt: z.string().nullable(),
  domains: z.array(z.string()),
  use: providerUse,
  asksEveryTime: z.boolean(),
  /** Roles that hold a permission which someone who set it up lacked. It signs in none of them. */
  rolesBeyondIt: z.array(z.string()),
  /** Whether the caller's vouching would let it sign in more. */
  canVouch: z.boolean(),
  links: z.int(),
});

export type IdentityProvider = z.infer<typeof providerSchema>;

/** Each provider has addresses of its own, so that none can be handed another's answer. */
export function addressesFor(
  serviceUrl: string,
  providerId: string,
): Record<'redirect' | 'consumer' | 'entityId' | 'metadata', string> {
  const entityId = `${serviceUrl}/idp/${providerId}`;
  return {
    redirect: `${entityId}/callback`,
    consumer: `${entityId}/acs`,
    entityId,
    metadata: `${entityId}/metadata`,
  };
}

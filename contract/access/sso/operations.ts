import { oneApplication, samlNameId } from '#contract/access/applications';
import { id, operations, z } from '#contract/platform/core';

export const keyUse = z.enum(['oidc', 'saml']);

export const signingKeySchema = z.object({
  keyId: z.string(),
  use: keyUse,
  /** A next key is published and signs nothing yet. A retired one signs nothing any more. */
  state: z.enum(['next', 'active', 'retired']),
  createdAt: z.string(),
  /** These three are of a SAML key's certificate. */
  expiresAt: z.string().nullable(),
  certificate: z.string().nullable(),
  fingerprint: z.string().nullable(),
});

export type SigningKey = z.infer<typeof signingKeySchema>;

/** From this many days before a certificate expires, Needs attention says so. */
export const certificateWarningDays = 60;

const oneKey = z.strictObject({ keyId: id });
const mayView = { audience: 'member', permission: 'applications.view' } as const;
const mayEdit = { audience: 'person', permission: 'applications.edit' } as const;

/** False when only the service's own computer can open the addresses. */
const isReachable = z.boolean();

export const sso = operations('sso', {
  addresses: {
    route: 'GET /api/GetWellKnownConfigUrl',
    summary: "Where applications find the company's OpenID configuration and SAML metadata",
    access: mayView,
    output: z.object({ url: z.string(), samlMetadataUrl: z.string(), isReachable }),
  },
  oidcValues: {
    route: 'GET /api/GetOidcProtectAppConfig/{applicationId}',
    summary: 'The values to copy into an OpenID Connect application',
    access: mayView,
    input: oneApplication,
    output: z.object({
      issuer: z.string(),
      discoveryUrl: z.string(),
      clientId: z.string(),
      scopes: z.string(),
      authorizationUrl: z.string(),
      tokenUrl: z.string(),
      userInfoUrl: z.string(),
      keysUrl: z.string(),
      signOutUrl: z.string(),
      isReachable,
    }),
  },
  samlValues: {
    route: 'GET /api/GetSamlProtectAppConfig/{applicationId}',
    summary: 'The values to copy into a SAML application',
    access: mayView,
    input: oneApplication,
    output: z.object({
      entityId: z.string(),
      signOnUrl: z.string(),
      signOutUrl: z.string(),
      startUrl: z.string().nullable(),
      metadata: z.string(),
      key: signingKeySchema,
      /** Of the application's own certificate, if it signs its requests. */
      requestCertificateExpiresAt: z.string().nullable(),
      isReachable,
    }),
  },
  readMetadata: {
    route: 'POST /api/ReadSamlMetadata',
    summary: "The settings that a SAML application's metadata gives. Nothing is stored",
    access: mayView,
    input: z.strictObject({ metadata: z.string().min(1).max(500_000) }),
    output: z.object({
      entityId: z.string(),
      consumerUrls: z.array(z.string()),
      nameId: samlNameId,
      requestCertificate: z.string().nullable(),
    }),
  },
  keys: {
    route: 'POST /api/GetCertificates',
    summary: 'The keys that sign ID tokens, and the certificates that sign assertions',
    access: mayView,
    output: z.object({ rows: z.array(signingKeySchema) }),
  },
  prepareKey: {
    route: 'POST /api/PrepareSigningKey',
    summary: 'Make the next key, and publish it, so that applications learn it before it is used',
    access: mayEdit,
    audit: 'signingKeyMade',
    input: z.strictObject({ use: keyUse }),
    output: signingKeySchema,
  },
  activateKey: {
    route: 'POST /api/ActivateSigningKey',
    summary: 'Sign with this key from now on, and retire the one in use',
    access: mayEdit,
    audit: 'signingKeyActivated',
    needsFreshFactor: true,
    input: oneKey,
    output: signingKeySchema,
  },
  deleteKey: {
    route: 'POST /api/DeleteSigningKey',
    summary: 'Delete a key that is not in use, and stop publishing it',
    access: mayEdit,
    audit: 'signingKeyDeleted',
    input: oneKey,
  },
});

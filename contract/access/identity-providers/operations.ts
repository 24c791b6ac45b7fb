import { callerVerification, oneUser } from '#contract/people/users';
import { id, line, operations, z } from '#contract/platform/core';
import { factorAnswer } from '#contract/sign-in/factors';
import { domainName, domainSchema } from './domains.ts';
import { offeredProvider, providerFields, providerSchema, providerUse } from './provider.ts';
import { testResultSchema, authRequestStart, type ProviderRequest } from './auth-request.ts';

const viewer = { audience: 'member', permission: 'policies.view' } as const;
const editor = { audience: 'member', permission: 'policies.edit' } as const;
const editorInPerson = { ...editor, audience: 'person' } as const;

const oneDomain = z.strictObject({ domainId: id });
const oneProvider = z.strictObject({ providerId: id });
const company = z.strictObject({ companyHostName: line(253).optional() });
const offered = z.object({ rows: z.array(offeredProvider) });
const authRequest = z.object({ url: z.string() });

const linkSchema = offeredProvider.extend({
  /** The one that the link was made by. */
  address: z.string(),
  linkedAt: z.string(),
  lastUsedAt: z.string(),
});

export type IdentityLink = z.infer<typeof linkSchema>;

export const identityProviders = operations('identityProviders', {
  domains: {
    route: 'POST /api/GetDomainDetails',
    summary: "The company's mail domains, each with the DNS record that proves it",
    access: viewer,
    output: z.object({ rows: z.array(domainSchema) }),
  },
  addDomain: {
    route: 'POST /api/SaveDomainDetails',
    summary: 'Add a domain, which counts for nothing until it is proven',
    access: editor,
    audit: 'domainAdded',
    input: z.strictObject({ domainName }),
    output: domainSchema,
  },
  checkDomain: {
    route: 'POST /api/ValidateDNSExist',
    summary: "Look for a domain's TXT record, and so prove it",
    access: editor,
    audit: 'domainProven',
    input: oneDomain,
    output: domainSchema,
  },
  removeDomain: {
    route: 'POST /api/DeleteDomainDetails',
    summary: 'Give up a domain that no provider uses',
    access: editor,
    audit: 'domainRemoved',
    input: oneDomain,
  },

  list: {
    route: 'POST /api/GetIdentityProviders',
    summary: 'The outside identity providers, and the address at which they reach this service',
    access: viewer,
    output: z.object({ rows: z.array(providerSchema), serviceUrl: z.string() }),
  },
  add: {
    route: 'POST /api/AddIdentityProvider',
    summary: 'Connect a provider. It begins turned off',
    access: editorInPerson,
    needsFreshFactor: true,
    audit: 'identityProviderAdded',
    // The caller makes the id, since the other side must be told addresses that hold it beforehand.
    planFeature: 'sso',
    input: providerFields.extend({ newProviderId: id }),
    output: providerSchema,
  },
  edit: {
    route: 'POST /api/UpdateIdentityProvider',
    summary: 'Change a provider, and read its metadata again',
    access: editorInPerson,
    needsFreshFactor: true,
    audit: 'identityProviderEdited',
    input: providerFields.extend(oneProvider.shape),
    output: providerSchema,
  },
  setUse: {
    route: 'POST /api/UpdateIdentityProviderStatus',
    summary: 'Turn a provider off, offer it, or make it the only way in for its domains',
    access: editor,
    audit: 'identityProviderEdited',
    input: oneProvider.extend({ use: providerUse }),
    output: providerSchema,
  },
  vouch: {
    route: 'POST /api/VouchForIdentityProvider',
    summary: 'Let a provider sign in accounts that hold as much as the caller does',
    access: editorInPerson,
    needsFreshFactor: true,
    audit: 'identityProviderVouchedFor',
    input: oneProvider,
    output: providerSchema,
  },
  delete: {
    route: 'POST /api/DeleteIdentityProvider',
    summary: 'Delete a provider, and every link to it',
    access: editor,
    audit: 'identityProviderDeleted',
    input: oneProvider,
  },

  links: {
    route: 'GET /api/GetIdentityLinks/{uniqueUserId}',
    summary: "The providers that a person's account is linked to",
    access: { audience: 'member', permission: 'users.view' },
    input: oneUser,
    output: z.object({ rows: z.array(linkSchema) }),
  },
  unlink: {
    route: 'POST /api/DeleteIdentityLink',
    summary: "Remove one of those links, and end the person's sessions",
    access: { audience: 'member', permission: 'users.resetPassword' },
    audit: 'factorRemoved',
    input: oneUser.extend({ providerId: id, verification: callerVerification.optional() }),
  },

  offered: {
    route: 'POST /Policy/GetConfiguredIdpDetails',
    summary: "The providers on a company's sign-in screen",
    access: { audience: 'anyone' },
    bridge: 'open',
    input: company,
    output: offered,
  },
  mine: {
    route: 'GET /api/GetMyIdentityProviders',
    summary: 'Those at which the signed-in person can confirm their identity',
    access: { audience: 'person' },
    bridge: 'always',
    output: offered,
  },
  beginSignIn: {
    route: 'POST /api/StartProviderSignIn',
    summary: 'Begin an authentication request to a provider, for the first factor of a sign-in',
    access: { audience: 'anyone' },
    bridge: 'mainOnly',
    input: authRequestStart.extend(company.shape),
    output: authRequest,
  },
  beginConfirmation: {
    route: 'POST /api/StartProviderConfirmation',
    summary: 'Begin one with which the signed-in person confirms their identity',
    access: { audience: 'person' },
    isUnloggedWrite: true,
    bridge: 'mainOnly',
    input: authRequestStart,
    output: authRequest,
  },
  beginTest: {
    route: 'POST /api/StartProviderTest',
    summary: 'Begin one that signs nobody in and links nothing',
    access: editorInPerson,
    isUnloggedWrite: true,
    bridge: 'mainOnly',
    input: authRequestStart,
    output: authRequest,
  },
  finishTest: {
    route: 'POST /api/FinishProviderTest',
    summary: 'What the provider answered, and what a sign-in would make of it',
    access: editorInPerson,
    audit: 'identityProviderTested',
    input: z.strictObject({ answer: factorAnswer }),
    output: testResultSchema,
  },
});

/** The call that begins the authentication request which a screen has asked for. */
export function authRequestFor(
  { purpose, providerId, companyHostName }: ProviderRequest,
  proof: Omit<z.infer<typeof authRequestStart>, 'providerId'>,
) {
  const { beginSignIn, beginConfirmation, beginTest } = identityProviders;
  const input = { providerId, ...proof };
  if (purpose === 'signIn') return { operation: beginSignIn, input: { ...input, companyHostName } };
  return { operation: purpose === 'test' ? beginTest : beginConfirmation, input };
}

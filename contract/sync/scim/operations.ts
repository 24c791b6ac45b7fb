import { oneApplication } from '#contract/access/applications';
import { webAddress } from '#contract/people/messaging';
import { id, line, message, operations, paging, rowsOf, z } from '#contract/platform/core';
import { fieldMapping, provisioningSchema, scimLogEntrySchema, scimTokenSchema } from './shapes.ts';

const view = { audience: 'member', permission: 'directories.view' } as const;
const manage = { audience: 'member', permission: 'directories.manage' } as const;
const manageInPerson = { ...manage, audience: 'person' } as const;

const logFilter = z.strictObject({
  search: line(254).nullish(),
  onlyFailures: z.boolean().default(false),
  ...paging,
});

const connection = oneApplication.extend({
  url: webAddress
    .refine((url) => !/[?#]/.test(url), message('scim', 'plainAddress'))
    .transform((url) => url.replace(/\/+$/, '')),
  /** Empty keeps the stored one, as long as the address stays the same. */
  token: line(8000)
    .regex(/^[!-~]*$/, message('scim', 'tokenCharacters'))
    .default(''),
});

export const scim = operations('scim', {
  endpoint: {
    route: 'GET /api/GetScimEndpoint',
    summary: 'The address that SCIM clients call, and their tokens',
    access: view,
    output: z.object({
      url: z.string(),
      /** False when only the service's own computer can call that address. */
      isReachable: z.boolean(),
      tokens: z.array(scimTokenSchema),
    }),
  },
  createToken: {
    route: 'POST /api/CreateScimToken',
    summary: 'Make a token for a SCIM client, which is shown this once',
    access: manageInPerson,
    // It would be a way in that outlasts the host's right to enter.
    whileSwitched: 'refused',
    needsFreshFactor: true,
    audit: 'scimTokenCreated',
    planFeature: 'directories',
    input: z.strictObject({ name: line(100).min(1) }),
    output: z.object({ key: z.string() }),
  },
  revokeToken: {
    route: 'POST /api/RevokeScimToken',
    summary: 'Stop a SCIM token from working, for good',
    access: manage,
    audit: 'scimTokenRevoked',
    input: z.strictObject({ scimTokenId: id }),
  },
  requests: {
    route: 'POST /api/getAdScimLogs',
    summary: 'The requests that SCIM clients have made, newest first',
    access: view,
    input: logFilter,
    output: rowsOf(scimLogEntrySchema),
  },
  applications: {
    route: 'POST /api/GetScimApplications',
    summary: 'Each application, and how its provisioning stands',
    access: view,
    input: z.strictObject(paging),
    output: rowsOf(provisioningSchema),
  },
  provisioning: {
    route: 'GET /api/GetScimApplication/{applicationId}',
    summary: "How one application's provisioning stands",
    access: view,
    isPolled: true,
    input: oneApplication,
    output: provisioningSchema,
  },
  save: {
    route: 'POST /api/SaveScimApplication',
    summary: "Set an application's SCIM address and token, and switch provisioning on or off",
    access: manageInPerson,
    needsFreshFactor: true,
    audit: 'provisioningSaved',
    input: connection.extend({
      isEnabled: z.boolean().default(true),
      sendsGroups: z.boolean().default(true),
    }),
    output: provisioningSchema,
  },
  test: {
    route: 'POST /api/TestScimApplication',
    summary: 'Try a SCIM address and its token, with a search that changes nothing',
    access: manage,
    audit: 'provisioningTested',
    input: connection,
  },
  remove: {
    route: 'POST /api/DeleteScimApplication',
    summary: "Forget an application's SCIM address and token. Its accounts stay as they are",
    access: manage,
    audit: 'provisioningRemoved',
    input: oneApplication,
  },
  mapping: {
    route: 'POST /api/SCIMGetFieldMapping',
    summary: "Which of a person's fields fills each of an application's attributes",
    access: view,
    input: oneApplication,
    output: fieldMapping,
  },
  saveMapping: {
    route: 'POST /api/SCIMSaveFieldMappingPortal',
    summary: "Change an application's field mapping, and bring its accounts into line",
    access: manage,
    audit: 'provisioningMapped',
    input: oneApplication.extend({ mapping: fieldMapping }),
    output: fieldMapping,
  },
  start: {
    route: 'POST /api/StartProvisioning',
    summary: 'Send an application all that it should have, now, even what was sent before',
    access: { audience: 'member', permission: 'directories.sync' },
    audit: 'provisioningStarted',
    input: oneApplication,
    output: provisioningSchema,
  },
  sent: {
    route: 'POST /api/GetProvisioningLogs',
    summary: 'What has been sent to an application, newest first',
    access: view,
    input: logFilter.extend(oneApplication.shape),
    output: rowsOf(scimLogEntrySchema),
  },
});

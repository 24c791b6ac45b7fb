import { z } from '#contract/platform/core';

export const scimPath = '/scim/v2';

export const scimLogDays = 30;

export const scimTokenSchema = z.object({
  tokenId: z.string(),
  name: z.string(),
  ending: z.string(),
  createdBy: z.string(),
  createdAt: z.string(),
  /** To the minute. */
  lastUsedAt: z.string().nullable(),
  revokedAt: z.string().nullable(),
});

export type ScimToken = z.infer<typeof scimTokenSchema>;

/** One request that came in, or one change that was sent out. */
export const scimLogEntrySchema = z.object({
  position: z.int(),
  at: z.string(),
  /** The token's name, or the application's. */
  party: z.string(),
  /** A method and a path, or a `ProvisioningAction`. */
  action: z.string(),
  subject: z.string().nullable(),
  /** Of HTTP, where there is one. */
  status: z.int().nullable(),
  /** Null for a success. Beside a status below 400, what was left out of a request that came in. */
  problem: z.string().nullable(),
});

export type ScimLogEntry = z.infer<typeof scimLogEntrySchema>;

export type ProvisioningAction =
  | 'addUser'
  | 'updateUser'
  | 'deactivateUser'
  | 'releaseName'
  | 'addGroup'
  | 'updateGroup'
  | 'removeGroup';

export const mappableField = z.enum([
  'userName',
  'email',
  'firstName',
  'lastName',
  'fullName',
  'mobile',
  'employeeNumber',
  'department',
]);

const optionalField = mappableField.nullable();

/** For each of the application's attributes, the field that fills it. Null leaves it alone. */
export const fieldMapping = z.strictObject({
  userName: mappableField.extract(['userName', 'email', 'employeeNumber']),
  givenName: optionalField,
  familyName: optionalField,
  displayName: optionalField,
  emails: optionalField,
  phoneNumbers: optionalField,
  employeeNumber: optionalField,
  department: optionalField,
});

export type FieldMapping = z.infer<typeof fieldMapping>;

export const usualMapping: FieldMapping = {
  userName: 'userName',
  givenName: 'firstName',
  familyName: 'lastName',
  displayName: 'fullName',
  emails: 'email',
  phoneNumbers: null,
  employeeNumber: null,
  department: null,
};

export const provisioningSchema = z.object({
  applicationId: z.string(),
  name: z.string(),
  state: z.enum(['notSetUp', 'off', 'running', 'retrying', 'upToDate']),
  url: z.string().nullable(),
  sendsGroups: z.boolean(),
  /** Those who are active in the application. */
  people: z.int(),
  groups: z.int(),
  lastRunAt: z.string().nullable(),
  nextTryAt: z.string().nullable(),
  problem: z.string().nullable(),
});

export type Provisioning = z.infer<typeof provisioningSchema>;

import { companySchema, companyStatus, hostName } from '#contract/platform/companies';
import { message, z } from '#contract/platform/core';
import { paymentFrequency, planStates } from '#contract/platform/plans';

export const accountsPageSize = 10;

/** They would pass for the service itself, or for whoever runs it. */
const reservedNames =
  'admin api app auth billing help lanyard localhost login mail root security signup sso status support www'.split(
    ' ',
  );

/** One DNS label, so that nobody takes a name that reads as somebody's domain. */
export const customerHostName = hostName
  .refine((name) => !name.includes('.'), message('fields', 'oneLabel'))
  .refine((name) => !reservedNames.includes(name), message('fields', 'reservedName'));

export const customHost = hostName.regex(/\.[a-z][a-z0-9-]*$/, message('fields', 'customHost'));

export const companyType = z.enum(['Regular', 'Msp']);

export const accountStatus = z.enum(planStates);

export const customerSchema = companySchema.extend({
  companyType,
  /** Null where the installation's own company manages it. */
  msp: companySchema.nullable(),
  companyStatus,
  accountStatus,
  /** -1 is unlimited, in both. */
  licensedUsers: z.int(),
  licensedAdmins: z.int(),
  createDate: z.string(),
  /** The first day, in its own time zone, that is not covered. */
  expiryDate: z.iso.date().nullable(),
  restorableUntil: z.string().nullable(),
  customHost: z.string().nullable(),
  /** Its first owner has neither chosen a password nor signed in. */
  awaitsOwner: z.boolean(),
});

export type Customer = z.infer<typeof customerSchema>;

/** A link by the host's own mail provider, or a password that only sets a new one. */
export const ownerAccess = z.enum(['mail', 'temporaryPassword']);

export type OwnerAccess = z.infer<typeof ownerAccess>;

export const ownerInvitation = z.object({
  userName: z.string(),
  email: z.string(),
  /** Shown this once. Null where a link was mailed. */
  temporaryPassword: z.string().nullable(),
  expiresAt: z.string(),
  /** False when a link opens only on the computer that runs the service. */
  isReachable: z.boolean(),
});

export type OwnerInvitation = z.infer<typeof ownerInvitation>;

export const mspSchema = companySchema.extend({
  mspCode: z.string(),
  runsInstallation: z.boolean(),
  customers: z.int(),
  /** In all of its customers. */
  activeUsers: z.int(),
});

export type Msp = z.infer<typeof mspSchema>;

export const linkedAccountSchema = companySchema.extend({
  mspName: z.string(),
  companyStatus,
  activeUsers: z.int(),
  signedUpDate: z.string(),
  accountStatus,
  /** 1 is monthly and 2 yearly. Null while nothing is billed. */
  billingCycle: paymentFrequency.nullable(),
});

export type LinkedAccount = z.infer<typeof linkedAccountSchema>;

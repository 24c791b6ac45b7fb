import { roleId } from '#contract/people/roles';
import { language } from '#contract/platform/companies';
import { clearable, id, line, message, z } from '#contract/platform/core';

export const userStatus = { inactive: 0, active: 1, deleted: 2 } as const;

/** How long a deleted person can be restored. */
export const restoreDays = 30;

export const userName = line(128).min(1).regex(/^\S*$/, message('fields', 'userName'));

export const email = line(254)
  .min(1)
  .regex(
    /^[^\s@<>(),;:"\\]{1,64}@([\p{L}\p{N}][\p{L}\p{N}-]*\.)+\p{L}[\p{L}\p{N}-]+$/u,
    message('fields', 'email'),
  );

export const fieldRules = {
  name: line(100),
  mobile: line(40),
  employeeNumber: line(64),
  department: line(100),
  aliases: z.array(userName).max(8),
};

export const userFields = z.strictObject({
  userName,
  firstName: fieldRules.name.min(1),
  /** Some people have one name. */
  lastName: fieldRules.name.optional(),
  email: clearable(email),
  mobile: clearable(fieldRules.mobile),
  employeeNumber: clearable(fieldRules.employeeNumber),
  department: clearable(fieldRules.department),
  /** Other names that they can sign in with. */
  aliases: fieldRules.aliases.optional(),
  roleId: roleId.optional(),
});

export type UserFields = z.output<typeof userFields>;

export const ownedField = z.enum([
  'userName',
  'firstName',
  'lastName',
  'email',
  'mobile',
  'employeeNumber',
  'department',
]);

export type OwnedField = z.infer<typeof ownedField>;

/** The directory or SCIM client that a person comes from, and what only it may change. */
const sourceSchema = z.object({
  sourceId: z.string(),
  name: z.string(),
  ownedFields: z.array(ownedField),
  keepsPasswords: z.boolean(),
});

export type Source = z.infer<typeof sourceSchema>;

export const userSchema = z.object({
  uniqueUserId: z.string(),
  userName: z.string(),
  firstName: z.string(),
  lastName: z.string(),
  fullName: z.string(),
  email: z.string().nullable(),
  mobile: z.string().nullable(),
  employeeNumber: z.string().nullable(),
  department: z.string().nullable(),
  aliases: z.array(z.string()),
  language: language.nullable(),
  roleId: z.int(),
  roleName: z.string(),
  status: z.int(),
  lock: z
    .object({
      /** Null when wrong tries locked the account. */
      reason: z.string().nullable(),
      /** Null when it lasts until someone unlocks it. */
      until: z.string().nullable(),
    })
    .nullable(),
  restorableUntil: z.string().nullable(),
  isSample: z.boolean(),
  source: sourceSchema.nullable(),
  /** False when the person holds permissions that the caller lacks. */
  canManage: z.boolean(),
  createdAt: z.string(),
});

export type User = z.infer<typeof userSchema>;

export const oneUser = z.strictObject({ uniqueUserId: id });

export const verificationMethod = z.enum([
  /** The only one that the service checks for itself. */
  'push',
  'inPerson',
  'callBack',
  'video',
  'manager',
  'systemOfRecord',
]);

export const longestTicket = 64;

/** How the help desk made sure who was asking, before a change that could hand the account over. */
export const callerVerification = z.strictObject({
  method: verificationMethod,
  ticket: line(longestTicket).min(1),
});

export type CallerVerification = z.infer<typeof callerVerification>;

import { settingsSchema } from '../companies/index.ts';
import { id, operations, z } from '../core/index.ts';
import { callerVerification, oneUser } from '../users/index.ts';

export * from './password-rules.ts';
export * from './pin-rules.ts';

export const factorName = z.enum(['password', 'pin', 'badge']);

export type FactorName = z.infer<typeof factorName>;

export const signInFlowMinutes = 2;

export const factorCodes: Record<FactorName, number> = { badge: 10, password: 13, pin: 21 };

/** What a person gives for a factor, unaltered: a password, a PIN, or a badge's id. */
export const factorAnswer = z.string().min(1).max(1024);

/** Tells a screen how to ask for a factor. */
export const challengeSchema = z.object({
  factor: factorName,
  input: z.enum(['text', 'digits', 'tap']),
});

export type Challenge = z.infer<typeof challengeSchema>;

const factorList = z.object({
  rows: z.array(z.object({ factor: factorName, code: z.int(), enrolled: z.boolean() })),
  /** Whether this caller must give `verification` to set or remove a secret of theirs. */
  needsVerification: z.boolean(),
});

export const enrolmentSchema = z.object({
  flowId: z.string(),
  fullName: z.string(),
  userName: z.string(),
  factors: z.array(factorName),
  rules: settingsSchema.pick({ password: true, pinLength: true }),
});

export type Enrolment = z.infer<typeof enrolmentSchema>;

export const factors = operations('factors', {
  list: {
    route: 'GET /api/GetUserAuthFactorsList/{uniqueUserId}',
    summary: 'Which factors a person has',
    access: { audience: 'member', permission: 'users.view' },
    input: oneUser,
    output: factorList,
  },
  mine: {
    route: 'GET /api/GetMyAuthFactors',
    summary: 'Which factors the signed-in person has',
    access: { audience: 'person' },
    bridge: 'always',
    input: z.strictObject({}),
    output: factorList,
  },
  startEnrolment: {
    route: 'POST /api/StartEnrolment',
    summary:
      'Begin setting factors for a person at the desk. One who has a secret already needs `verification`',
    access: { audience: 'member', permission: 'users.resetPassword' },
    audit: 'enrolmentStarted',
    bridge: 'confines',
    input: oneUser.extend({
      factors: z.array(factorName).min(1).max(factorName.options.length),
      verification: callerVerification.optional(),
    }),
    output: enrolmentSchema,
  },
  finishEnrolment: {
    route: 'POST /api/FinishEnrolment',
    summary: 'Set every factor of an enrolment, or none',
    access: { audience: 'member', permission: 'users.resetPassword' },
    audit: 'factorSet',
    bridge: 'confined',
    input: z.strictObject({ flowId: id, answers: z.partialRecord(factorName, factorAnswer) }),
    output: z.object({}),
  },
  remove: {
    route: 'POST /api/RemoveAuthFactor',
    summary: "Remove one of a person's factors. Another person's secret needs `verification`",
    access: { audience: 'member', permission: 'users.resetPassword' },
    audit: 'factorRemoved',
    input: oneUser.extend({ factor: factorName, verification: callerVerification.optional() }),
    output: z.object({}),
  },
  resetPassword: {
    route: 'POST /api/ResetUserPassword',
    summary: 'Replace a password with a temporary one, shown once, that can only set a new one',
    access: { audience: 'member', permission: 'users.resetPassword' },
    audit: 'passwordReset',
    input: oneUser.extend({ verification: callerVerification.optional() }),
    output: z.object({ temporaryPassword: z.string(), expiresAt: z.string() }),
  },
});

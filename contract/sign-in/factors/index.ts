import { callerVerification, oneUser } from '#contract/people/users';
import { settingsSchema } from '#contract/platform/companies';
import { id, operations, z } from '#contract/platform/core';
import { factorAnswer, promptState } from './challenges.ts';
import { deskFactorName, factorName } from './traits.ts';

export * from './challenges.ts';
export * from './password-rules.ts';
export * from './pin-rules.ts';
export * from './traits.ts';

const factorList = z.object({
  rows: z.array(
    z.object({
      factor: factorName,
      code: z.int(),
      enrolled: z.boolean(),
      /** False for one that the company has no provider for. */
      isAvailable: z.boolean(),
    }),
  ),
  /** Whether this caller must give `verification` to set or remove a secret of theirs. */
  needsVerification: z.boolean(),
});

export const enrolmentSchema = z.object({
  flowId: z.string(),
  fullName: z.string(),
  userName: z.string(),
  factors: z.array(deskFactorName),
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
    output: factorList,
  },
  promptState: {
    route: 'GET /api/GetPromptState/{promptId}',
    summary: 'Whether a push has been answered yet',
    access: { audience: 'anyone' },
    bridge: 'open',
    isPolled: true,
    input: z.strictObject({ promptId: id }),
    output: z.object({ state: promptState }),
  },
  startEnrolment: {
    route: 'POST /api/StartEnrolment',
    summary:
      'Begin setting factors for a person at the desk. One who has a secret already needs `verification`',
    access: { audience: 'member', permission: 'users.resetPassword' },
    audit: 'enrolmentStarted',
    bridge: 'confines',
    input: oneUser.extend({
      factors: z.array(deskFactorName).min(1).max(deskFactorName.options.length),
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
    input: z.strictObject({ flowId: id, answers: z.partialRecord(deskFactorName, factorAnswer) }),
  },
  remove: {
    route: 'POST /api/RemoveAuthFactor',
    summary: "Remove one of a person's factors. Another person's secret needs `verification`",
    access: { audience: 'member', permission: 'users.resetPassword' },
    audit: 'factorRemoved',
    input: oneUser.extend({ factor: factorName, verification: callerVerification.optional() }),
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

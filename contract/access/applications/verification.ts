import { id, line, message, z } from '#contract/platform/core';
import { factorAnswer, factorName, promptSchema } from '#contract/sign-in/factors';
import { factorNeeded } from '#contract/sign-in/sessions';

export const ipAddress = z
  .string()
  .trim()
  .toLowerCase()
  .pipe(z.union([z.ipv4(), z.ipv6()], { error: message('fields', 'ipAddress') }));

export const verificationRequest = z.strictObject({
  applicationKey: line(100).min(1),
  applicationSecret: line(100).min(1),
  /** The person's, and not the application's. Policy and the limit on guesses go by it. */
  address: ipAddress,
  userAgent: z.string().max(2000).default(''),
  userName: line(254).min(1).optional(),
  /** For signing a controlled-substance prescription. Every call of that check must say so. */
  purpose: z.enum(['signIn', 'epcs']).default('signIn'),
  /** In place of `userName`, for an EMR. */
  emrId: line(100).min(1).optional(),
  flowId: id.optional(),
  factor: factorName.optional(),
  answer: factorAnswer.optional(),
});

export type VerificationRequest = z.output<typeof verificationRequest>;

const verified = z.object({
  state: z.literal('verified'),
  user: z.object({
    uniqueUserId: z.string(),
    userName: z.string(),
    fullName: z.string(),
    email: z.string().nullable(),
    employeeNumber: z.string().nullable(),
  }),
  factors: z.array(factorName),
  /** For EPCS: what they may sign under today. */
  prescriber: z
    .object({
      npi: z.string().nullable(),
      emrId: z.string().nullable(),
      registrations: z.array(
        z.object({
          deaNumber: z.string(),
          suffix: z.string().nullable(),
          state: z.string().nullable(),
          expiry: z.string().nullable(),
        }),
      ),
    })
    .optional(),
});

export type Verified = z.infer<typeof verified>;

export const verificationStep = z.discriminatedUnion('state', [
  factorNeeded,
  promptSchema.extend({ state: z.literal('promptSent'), flowId: z.string() }),
  verified,
]);

export type VerificationStep = z.infer<typeof verificationStep>;

import { phoneEnrolmentSchema } from '#contract/methods/phones';
import { callerVerification, oneUser, selection } from '#contract/people/users';
import { settingsSchema } from '#contract/platform/companies';
import { line, operations, z } from '#contract/platform/core';
import { factorAnswer } from '#contract/sign-in/factors';

const linkKind = z.enum(['invitation', 'resetPassword', 'resetPin', 'verifyEmail']);

export type LinkKind = z.infer<typeof linkKind>;

/** Where each kind of link opens. Its code is the last part of the path. */
export const linkPaths: Record<LinkKind, string> = {
  invitation: '/activation',
  resetPassword: '/resetpassword',
  resetPin: '/resetpin',
  verifyEmail: '/verifyemail',
};

const linkSchema = z.object({
  kind: linkKind,
  /** Only an invitation is still found when it has expired, so that it can be renewed. */
  hasExpired: z.boolean(),
  userName: z.string(),
  /** What a new password must not be made of. */
  names: z.array(z.string()).default([]),
  companyHostName: z.string(),
  rules: settingsSchema.pick({ password: true, pinLength: true }),
});

export type LinkDetails = z.infer<typeof linkSchema>;

const byLink = { access: { audience: 'anyone' }, bridge: 'mainOnly' } as const;
const code = z.strictObject({ code: line(100).min(1) });
const sent = z.object({
  /** False when the link opens only on the computer that runs the service. */
  isReachable: z.boolean(),
});

export const mailedLinks = operations('links', {
  invite: {
    route: 'POST /api/InviteUsers',
    summary:
      'Mail people a link with which they choose a password. Those who have a factor, or no address, are skipped',
    access: { audience: 'member', permission: 'users.resetPassword' },
    audit: 'linkSent',
    input: selection,
    output: sent.extend({
      invited: z.int(),
      skipped: z.int(),
      refused: z.int(),
      reason: z.string().nullable(),
    }),
  },
  sendVerification: {
    route: 'POST /api/SendVerificationMail',
    summary: 'Mail a person a link that proves their address, for codes and reset links',
    access: { audience: 'member', permission: 'users.resetPassword' },
    audit: 'linkSent',
    input: oneUser.extend({ verification: callerVerification.optional() }),
    output: sent,
  },
  sendOwnVerification: {
    route: 'POST /api/SendMyVerificationMail',
    summary: 'The same, for the signed-in person',
    access: { audience: 'person' },
    needsFreshFactor: true,
    audit: 'linkSent',
    output: sent,
  },
  forgot: {
    route: 'POST /api/ForgotPassword',
    summary:
      'Ask for a reset link, which goes only to a proven address. The answer is the same for any name',
    access: { audience: 'anyone' },
    audit: 'linkSent',
    bridge: 'open',
    input: z.strictObject({
      companyHostName: line(253).optional(),
      userName: line(254).min(1),
      factor: z.enum(['password', 'pin']).default('password'),
    }),
  },
  inspect: {
    route: 'POST /api/GetLinkDetails',
    summary: 'What a link is for. This does not use it up',
    ...byLink,
    input: code,
    output: linkSchema,
  },
  resetPassword: {
    route: 'POST /api/ResetPassword',
    summary: 'Choose a new password with a reset link. It signs the person out everywhere',
    ...byLink,
    audit: 'passwordChanged',
    input: code.extend({ newPassword: factorAnswer }),
  },
  resetPin: {
    route: 'POST /api/ResetPin',
    summary: 'Choose a new PIN with a reset link',
    ...byLink,
    audit: 'factorSet',
    input: code.extend({ newPin: factorAnswer }),
  },
  activate: {
    route: 'POST /api/ActivateAccount',
    summary:
      'Choose a first password with an invitation, and begin enrolling a phone if that is allowed',
    ...byLink,
    audit: 'passwordChanged',
    input: code.extend({ newPassword: factorAnswer }),
    output: z.object({ enrolment: phoneEnrolmentSchema.nullable() }),
  },
  reactivate: {
    route: 'POST /api/ReactivateInvitation',
    summary: 'Have an expired invitation sent again, to the same address',
    ...byLink,
    audit: 'linkSent',
    input: code,
  },
  verifyEmail: {
    route: 'POST /api/VerifyEmail',
    summary: 'Prove a mail address with the link that was sent to it',
    ...byLink,
    audit: 'factorSet',
    input: code,
  },
});

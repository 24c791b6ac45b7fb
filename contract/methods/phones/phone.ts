import { z } from '#contract/platform/core';

export const enrolmentMinutes = 10;

export const phonePlatform = z.enum(['ios', 'android', 'other']);

export const phoneSchema = z.object({
  phoneId: z.string(),
  /** `page` is the hosted phone page, which answers pushes. `app` is any TOTP app. */
  kind: z.enum(['page', 'app']),
  platform: phonePlatform,
  enrolledAt: z.string(),
  lastUsedAt: z.string().nullable(),
});

export type Phone = z.infer<typeof phoneSchema>;

export const verificationStatuses = {
  inactiveUser: 0,
  notVerified: 1,
  verificationPending: 2,
  verified: 3,
  verificationFailed: 4,
  authenticationInProgress: 5,
  authenticationApproved: 6,
  authenticationFailed: 7,
  mobileNotVerified: 8,
} as const;

/** Shown once. Whoever has `codeId` can enrol a phone for this person, until it ends. */
export const phoneEnrolmentSchema = z.object({
  /** Also what is typed on the phone page, where the QR code cannot be scanned. */
  codeId: z.string(),
  expiresIn: z.int(),
  fullName: z.string(),
  companyHostName: z.string(),
  /** The QR payload for the phone page. */
  pageLink: z.string(),
  /** False when the service answers only on its own computer. */
  canPhoneReach: z.boolean(),
  /** The QR payload for a TOTP app, and the key in it. */
  appLink: z.string(),
  appKey: z.string(),
  mobile: z.string().nullable(),
  canText: z.boolean(),
  canCall: z.boolean(),
  canMail: z.boolean(),
  /** Nothing can be enrolled or sent until the person's face has been verified. */
  isFacePending: z.boolean(),
});

export type PhoneEnrolment = z.infer<typeof phoneEnrolmentSchema>;

export const enrolmentState = z.enum([
  'waiting',
  'scanned',
  'facePending',
  'confirming',
  'done',
  'failed',
  'expired',
]);

export type EnrolmentState = z.infer<typeof enrolmentState>;

export const pushSchema = z.object({
  pushId: z.string(),
  purpose: z.enum(['signIn', 'freshFactor', 'callerCheck', 'enrolment']),
  askedBy: z.string().nullable(),
  address: z.string(),
  needsNumber: z.boolean(),
  expiresIn: z.int(),
});

export type Push = z.infer<typeof pushSchema>;

/** `fraud` is "this was not me". */
export const pushAnswer = z.enum(['approve', 'deny', 'fraud']);

export type PushAnswer = z.infer<typeof pushAnswer>;

/** What a phone signs, with ECDSA over P-256 and SHA-256, so that a signature fits one request. */
export const signedByPhone = {
  look: (phoneId: string, time: number): string =>
    ['lanyard-phone-1', 'look', phoneId, time].join('\n'),
  lock: (phoneId: string, time: number): string =>
    ['lanyard-phone-1', 'lock', phoneId, time].join('\n'),
  answer: (given: {
    phoneId: string;
    pushId: string;
    answer: PushAnswer;
    number?: string | undefined;
  }): string =>
    [
      'lanyard-phone-1',
      'answer',
      given.phoneId,
      given.pushId,
      given.answer,
      given.number ?? '',
    ].join('\n'),
};

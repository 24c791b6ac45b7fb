import { callerVerification, fieldRules, oneUser, userSchema } from '#contract/people/users';
import { id, line, operations, z } from '#contract/platform/core';
import { promptSchema } from '#contract/sign-in/factors';
import {
  enrolmentState,
  phoneEnrolmentSchema,
  phonePlatform,
  phoneSchema,
  pushAnswer,
  pushSchema,
} from './phone.ts';

const byOperator = { audience: 'member', permission: 'users.resetPassword' } as const;
const checkedCaller = oneUser.extend({ verification: callerVerification.optional() });
const byCode = { access: { audience: 'anyone' }, bridge: 'open' } as const;
const byPhone = { access: { audience: 'anyone' }, bridge: 'mainOnly' } as const;
const code = z.strictObject({ codeId: line(40).min(1) });
const otp = line(20).min(1);
const signature = z.base64().max(200);

const phoneList = z.object({
  rows: z.array(phoneSchema),
  verificationStatus: z.int(),
  isMobileProven: z.boolean(),
  isEmailProven: z.boolean(),
});

export const phones = operations('phones', {
  list: {
    route: 'GET /api/GetPhonesForUser/{uniqueUserId}',
    summary: "A person's phones and authenticator apps, and their verification status",
    access: { audience: 'member', permission: 'users.view' },
    input: oneUser,
    output: phoneList,
  },
  mine: {
    route: 'GET /api/GetMyPhones',
    summary: 'The same, for the signed-in person',
    access: { audience: 'person' },
    output: phoneList,
  },
  startEnrolment: {
    route: 'POST /api/GetCodeId',
    summary: 'Begin enrolling a phone. Someone who has a factor already needs `verification`',
    access: byOperator,
    audit: 'phoneEnrolmentStarted',
    input: checkedCaller,
    output: phoneEnrolmentSchema,
  },
  startOwnEnrolment: {
    route: 'POST /api/GetMyCodeId',
    summary: "Begin enrolling the signed-in person's phone",
    access: { audience: 'person' },
    needsFreshFactor: true,
    audit: 'phoneEnrolmentStarted',
    output: phoneEnrolmentSchema,
  },
  startSignInEnrolment: {
    route: 'POST /api/StartSignInEnrolment',
    summary:
      "Begin enrolling a phone during a sign-in. Answer it with the app's code, or with codeId once the page is enrolled",
    access: { audience: 'anyone' },
    audit: 'phoneEnrolmentStarted',
    bridge: 'open',
    input: z.strictObject({ flowId: id, factor: z.enum(['totp', 'push', 'visualPush']) }),
    output: phoneEnrolmentSchema.extend({
      /** The app's key, in base32. */
      secret: z.string(),
    }),
  },
  replaceLost: {
    route: 'POST /api/ReenrollPhone',
    summary:
      'For a lost phone: revoke all that was on it, end the sessions, and begin enrolling another',
    access: byOperator,
    audit: 'phoneLost',
    input: checkedCaller.extend({
      /** Every other passkey is revoked, since any of them may be on the phone. */
      keptPasskeyIds: z.array(id).max(100).default([]),
    }),
    output: phoneEnrolmentSchema,
  },
  remove: {
    route: 'POST /api/DeactivatePhone',
    summary: "Remove one of a person's phones or apps",
    access: byOperator,
    audit: 'factorRemoved',
    input: checkedCaller.extend({ phoneId: id }),
  },
  removeOwn: {
    route: 'POST /api/DeactivateMyPhone',
    summary: "Remove one of the signed-in person's",
    access: { audience: 'person' },
    needsFreshFactor: true,
    audit: 'factorRemoved',
    input: z.strictObject({ phoneId: id }),
  },
  setNumber: {
    route: 'POST /api/UpdateUserPhoneNumber',
    summary: "Change a person's mobile number. Codes go to it once they have proven it",
    access: { audience: 'member', permission: 'users.edit' },
    audit: 'userEdited',
    input: checkedCaller.extend({ mobile: fieldRules.mobile.min(1) }),
    output: userSchema,
  },
  verifyCaller: {
    route: 'POST /api/VerifyCallerByPush',
    summary:
      'Send a caller a push with a number. Its approval allows the verification method `push`',
    access: byOperator,
    audit: 'promptSent',
    input: oneUser,
    output: promptSchema,
  },
  visualPushNumber: {
    route: 'GET /api/GetValidVisualPushCode/{promptId}',
    summary: 'The number of a visual push that is still waiting, for whoever sent it',
    ...byCode,
    input: z.strictObject({ promptId: id }),
    output: z.object({ number: z.string() }),
  },

  check: {
    route: 'POST /api/checkQRCode',
    summary: 'How far an enrolment has come',
    ...byCode,
    isPolled: true,
    input: code,
    output: z.object({ state: enrolmentState }),
  },
  open: {
    route: 'POST /api/OpenPhoneEnrolment',
    summary: 'Say that an enrolment has been scanned, and read it',
    ...byCode,
    input: code,
    output: phoneEnrolmentSchema,
  },
  cancel: {
    route: 'POST /api/CancelPhoneEnrolment',
    summary: 'End an enrolment early, so that its QR code is of no use',
    ...byCode,
    input: code,
  },
  askForFace: {
    route: 'POST /api/AskFaceForPhone',
    summary: 'Ask for the face that an enrolment is waiting for: here, or by number at any station',
    ...byCode,
    audit: 'promptSent',
    input: code.extend({ factor: z.enum(['face', 'facePush']) }),
    output: promptSchema,
  },
  confirmApp: {
    route: 'POST /api/ConfirmAuthenticatorApp',
    summary: "Finish an enrolment with a live code from the person's TOTP app",
    ...byCode,
    audit: 'factorSet',
    input: code.extend({ otp }),
  },
  sendCode: {
    route: 'POST /api/ReEnrollMessage',
    summary: 'Send a mobile number a code, and by text message the enrolment link too',
    ...byCode,
    audit: 'promptSent',
    input: code.extend({
      mobile: fieldRules.mobile.min(1),
      channel: z.enum(['sms', 'call']).default('sms'),
    }),
    output: z.object({ resendIn: z.int() }),
  },
  validateCode: {
    route: 'POST /api/ValidateOTP',
    summary:
      "Prove that number with the code. It becomes the person's, for codes by text and by call",
    ...byCode,
    audit: 'factorSet',
    input: code.extend({ otp }),
  },
  mailLink: {
    route: 'POST /api/EnrollBasedOnEmail',
    summary: "Send the enrolment link to the person's mail address",
    ...byCode,
    audit: 'linkSent',
    input: code,
  },

  register: {
    route: 'POST /api/RegisterPhone',
    summary:
      "Give a phone page's public key. It counts once it has approved the push that this sends",
    ...byPhone,
    audit: 'factorSet',
    input: code.extend({ publicKey: z.base64().max(200), platform: phonePlatform }),
    output: z.object({ phoneId: z.string() }),
  },
  waitingPushes: {
    route: 'POST /api/GetWaitingPushes',
    summary: 'The pushes that a phone has yet to answer',
    ...byPhone,
    isPolled: true,
    input: z.strictObject({ phoneId: id, time: z.int(), signature }),
    output: z.object({ rows: z.array(pushSchema) }),
  },
  answerPush: {
    route: 'POST /api/AnswerPush',
    summary: 'Approve a push, deny it, or report it as fraud',
    ...byPhone,
    audit: 'pushAnswered',
    input: z.strictObject({
      phoneId: id,
      pushId: z.string().max(64),
      answer: pushAnswer,
      number: line(8).optional(),
      signature,
    }),
  },
});

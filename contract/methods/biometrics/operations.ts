import { callerVerification, oneUser } from '#contract/people/users';
import { biometricKind, bodyPart } from '#contract/platform/capture';
import { biometricSettings, language } from '#contract/platform/companies';
import { id, line, message, operations, paging, rowsOf, z } from '#contract/platform/core';
import { factorTraits, promptSchema } from '#contract/sign-in/factors';
import {
  biometricEnrolmentSchema,
  captureChallengeSchema,
  captureOutcome,
  deviceDataSchema,
} from './captures.ts';
import {
  biometricStatusSchema,
  captureStationSchema,
  consentDocumentSchema,
  consentSchema,
  longestConsentWording,
  receiptSchema,
} from './records.ts';

const toView = { audience: 'member', permission: 'biometrics.view' } as const;
const toEnrol = { audience: 'member', permission: 'biometrics.enrol' } as const;
const toManage = { audience: 'member', permission: 'biometrics.manage' } as const;
/** The station's signature is the credential. */
const byStation = { access: { audience: 'anyone' }, bridge: 'mainOnly' } as const;
const checkedCaller = oneUser.extend({ verification: callerVerification.optional() });
const searching = z.strictObject({ search: line(200).default(''), ...paging });
const settings = z.object({ ...biometricSettings, enableFaceVerify: z.boolean() });

const wording = z
  .string()
  .trim()
  .min(1)
  .max(longestConsentWording)
  .refine((text) => !/[^\P{Cc}\r\n\t]|\p{Cs}/u.test(text), message('fields', 'controlCharacters'));

export const biometrics = operations('biometrics', {
  settings: {
    route: 'GET /Face/GetBioSettings',
    summary: "The company's rules for faces and palms",
    access: { audience: 'member' },
    output: settings,
  },
  saveSettings: {
    route: 'POST /api/InsUpdBiometricSettings',
    summary: 'Change those. What is left out stays as it is, or with `isReset` takes its default',
    access: toManage,
    audit: 'settingsChanged',
    input: z.strictObject({ ...biometricSettings, isReset: z.boolean() }).partial(),
    output: settings,
  },
  saveFaceVerification: {
    route: 'POST /api/FaceVerifySettings',
    summary: "Say whether enrolling a phone needs its owner's face",
    access: toManage,
    audit: 'settingsChanged',
    input: z.strictObject({ enableFaceVerify: z.boolean() }),
    output: settings,
  },

  stations: {
    route: 'POST /api/GetBioDevices',
    summary: 'The stations, and whether each may capture',
    access: toView,
    input: z.strictObject(paging),
    output: rowsOf(captureStationSchema),
  },
  setStation: {
    route: 'POST /api/UpdateBioDeviceStatus',
    summary: 'Allow a station to capture, or block it',
    access: toManage,
    audit: 'captureStationChanged',
    input: z.strictObject({ stationId: id, isAllowed: z.boolean() }),
  },
  isStationAllowed: {
    route: 'GET /api/GetIsBioDeviceEnabled/{stationId?}',
    summary: 'Whether a station may capture, or with no id whether any may',
    access: { audience: 'member' },
    input: z.strictObject({ stationId: id.optional() }),
    output: z.object({ isEnabled: z.boolean() }),
  },

  consentDocument: {
    route: 'POST /api/GetConsentDocumentByCompanyId',
    summary: 'The notice that people sign now, in one language',
    access: { audience: 'member' },
    bridge: 'confined',
    input: z.strictObject({ language: language.default('en') }),
    output: consentDocumentSchema,
  },
  saveConsentDocument: {
    route: 'POST /api/SaveConsentDocument',
    summary: 'Publish a new version of the notice',
    access: toManage,
    audit: 'consentDocumentChanged',
    input: z.strictObject({ language, wording }),
    output: consentDocumentSchema,
  },
  resetConsentDocument: {
    route: 'POST /api/ResetConsentDocument',
    summary: 'Publish the standard wording as a new version',
    access: toManage,
    audit: 'consentDocumentChanged',
    input: z.strictObject({ language }),
    output: consentDocumentSchema,
  },
  consents: {
    route: 'POST /api/GetBiometricConsents',
    summary: 'Every consent that was signed, newest first',
    access: toView,
    input: searching,
    output: rowsOf(consentSchema),
  },
  receipts: {
    route: 'POST /api/GetDestructionReceipts',
    summary: 'The receipt of every template that was destroyed, newest first',
    access: toView,
    input: searching,
    output: rowsOf(receiptSchema),
  },

  status: {
    route: 'GET /api/GetUserBioInfo/{uniqueUserId}',
    summary: 'What a person has enrolled, their consent and their receipts',
    access: { audience: 'member', permission: 'users.view' },
    input: oneUser,
    output: biometricStatusSchema,
  },
  mine: {
    route: 'GET /api/GetMyBioInfo',
    summary: 'The same, for the signed-in person',
    access: { audience: 'person' },
    output: biometricStatusSchema,
  },
  remove: {
    route: 'POST /api/RemoveBiometric',
    summary: "Destroy one of a person's templates",
    access: toEnrol,
    audit: 'factorRemoved',
    input: checkedCaller.extend({ part: bodyPart }),
  },
  withdraw: {
    route: 'POST /api/WithdrawBiometricConsent',
    summary: 'Record that a person withdraws their consent, and destroy all their templates',
    access: toEnrol,
    audit: 'consentWithdrawn',
    input: checkedCaller,
  },
  withdrawOwn: {
    route: 'POST /api/WithdrawMyBiometricConsent',
    summary: 'The same, by the signed-in person',
    access: { audience: 'person' },
    needsFreshFactor: true,
    audit: 'consentWithdrawn',
  },

  startEnrolment: {
    route: 'POST /api/StartBiometricEnrolment',
    summary: 'Begin enrolling a face or a palm, at the station that signs this request',
    access: { ...toEnrol, audience: 'person' },
    whileSwitched: 'refused',
    audit: 'enrolmentStarted',
    bridge: 'confines',
    input: checkedCaller.extend({ part: bodyPart }),
    output: biometricEnrolmentSchema,
  },
  startOwnEnrolment: {
    route: 'POST /api/StartMyBiometricEnrolment',
    summary: 'The same, for the signed-in person',
    access: { audience: 'person' },
    needsFreshFactor: true,
    audit: 'enrolmentStarted',
    bridge: 'confines',
    input: z.strictObject({ part: bodyPart }),
    output: biometricEnrolmentSchema,
  },
  signConsent: {
    route: 'POST /api/SignBiometricConsent',
    summary: 'Sign the notice, within an enrolment',
    access: { audience: 'person' },
    audit: 'consentSigned',
    bridge: 'visitorOnly',
    input: z.strictObject({
      flowId: id,
      language,
      version: z.int(),
      /** As it was shown. */
      text: z.string().max(2 * longestConsentWording),
      signature: line(200).min(2),
    }),
  },
  cancelEnrolment: {
    route: 'POST /api/CancelBiometricEnrolment',
    summary: 'End an enrolment, and discard what it has captured',
    access: { audience: 'person' },
    isUnloggedWrite: true,
    bridge: 'confined',
    input: z.strictObject({ flowId: id }),
  },
  challengeEnrolment: {
    route: 'POST /api/BeginEnrolmentCapture',
    summary: "The challenge for an enrolment's next capture: its samples, then its verification",
    access: { audience: 'person' },
    audit: 'captureBegun',
    bridge: 'mainOnly',
    input: z.strictObject({ flowId: id }),
    output: captureChallengeSchema,
  },
  process: {
    route: 'POST /api/ProcessBiometricPortal',
    summary:
      "`enroll` and `verify` answer an enrolment's challenges. `deactivate` destroys a person's face or palms",
    access: { audience: 'member' },
    audit: 'factorSet',
    bridge: 'mainOnly',
    input: checkedCaller.partial().extend({
      authenticationId: z.literal([factorTraits.face.code, factorTraits.palm.code]),
      processType: z.enum(['enroll', 'verify', 'deactivate']),
      challengeId: id.optional(),
      deviceData: deviceDataSchema.optional(),
    }),
    output: captureOutcome,
  },

  checkAtDesk: {
    route: 'POST /api/CheckBiometricAtDesk',
    summary: 'Ask for a capture that shows whether a person is who they say',
    access: { ...toEnrol, audience: 'person' },
    whileSwitched: 'refused',
    audit: 'promptSent',
    input: oneUser.extend({ kind: biometricKind }),
    output: promptSchema,
  },
  waiting: {
    route: 'POST /api/GetWaitingCaptures',
    summary: 'How many sign-ins and phones are waiting for a capture that this station could make',
    ...byStation,
    bridge: 'open',
    isPolled: true,
    output: z.object({
      count: z.int(),
      /** When the newest was asked for. */
      newestAt: z.string().nullable(),
      /** False while nothing could come, so that a station need seldom ask. */
      isInUse: z.boolean(),
    }),
  },
  challengePrompt: {
    route: 'POST /api/BeginPromptCapture',
    summary: 'The challenge for a capture that was asked for, named by its id or by its number',
    ...byStation,
    audit: 'captureBegun',
    input: z.strictObject({ promptId: id.optional(), number: line(12).optional() }),
    output: captureChallengeSchema,
  },
  answerPrompt: {
    route: 'POST /api/AnswerBiometricChallenge',
    summary: 'Answer that challenge. A match approves the prompt',
    ...byStation,
    audit: 'biometricChecked',
    input: z.strictObject({ challengeId: id, deviceData: deviceDataSchema }),
    output: captureOutcome,
  },
});

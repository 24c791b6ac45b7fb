import { biometricEnrolmentSchema } from '#contract/methods/biometrics';
import { callerVerification, oneUser, userSchema } from '#contract/people/users';
import { bodyPart } from '#contract/platform/capture';
import { id, line, operations, z } from '#contract/platform/core';
import { enrolmentSchema, factorName, promptSchema } from '#contract/sign-in/factors';
import { newFactorSchema, prescriberSchema, proofingInput } from './prescriber.ts';
import { answerSchema, mode, named } from './rules.ts';

/** In the order that they come. The person's own steps are together, so the screen changes hands once. */
export const lineStep = z.enum([
  'identity',
  'badge',
  'token',
  'terms',
  'biometric',
  'pin',
  'test',
  'attestation',
]);

export type LineStep = z.infer<typeof lineStep>;

export const optionalStep = lineStep.extract(['badge', 'token', 'biometric', 'pin']);

export const visitorSteps: LineStep[] = ['terms', 'biometric', 'pin', 'test'];

const lineFields = {
  name: line(100).min(1),
  /** Null for the roster. A line for it always has the steps that EPCS demands, beside these. */
  groupId: id.nullable(),
  steps: z.array(optionalStep).max(4),
  part: bodyPart,
};

export const lineSchema = z.object({ lineId: z.string(), ...lineFields });

export type Line = z.infer<typeof lineSchema>;

export const placeInLineSchema = z.object({
  user: userSchema,
  prescriber: prescriberSchema.nullable(),
  mode: mode.nullable(),
  steps: z.array(z.object({ step: lineStep, state: z.enum(['due', 'done', 'skipped']) })),
  /** Another desk that has this person open. */
  otherDesk: z.object({ operator: z.string(), station: z.string() }).nullable(),
  tokenModels: z.array(z.string()),
});

export type PlaceInLine = z.infer<typeof placeInLineSchema>;

/** What the person does on the confined screen. A part that is not due is null. */
export const turnSchema = z.object({
  turnId: z.string(),
  fullName: z.string(),
  terms: z.string().nullable(),
  biometric: biometricEnrolmentSchema.nullable(),
  secrets: enrolmentSchema.nullable(),
  hasTests: z.boolean(),
});

export type Turn = z.infer<typeof turnSchema>;

const atDesk = { audience: 'person', permission: 'epcs.enrol' } as const;
const inLine = oneUser.extend({ lineId: id });
const inTurn = z.strictObject({ turnId: id });
const byVisitor = { access: atDesk, bridge: 'visitorOnly' } as const;

export const enrolmentLine = operations('line', {
  list: {
    route: 'GET /api/GetEnrolmentLines',
    summary: 'The enrolment lines, and how many are waiting in each',
    access: { ...atDesk, audience: 'member' },
    output: z.object({
      rows: z.array(lineSchema.extend({ groupName: z.string().nullable(), waiting: z.int() })),
    }),
  },
  save: {
    route: 'POST /api/SaveEnrolmentLine',
    summary: 'Add a line, or change whom it is for and its steps',
    access: { ...atDesk, audience: 'member' },
    audit: 'epcsSettingsChanged',
    input: z.strictObject({ lineId: id.optional(), ...lineFields }),
    output: lineSchema,
  },
  remove: {
    route: 'POST /api/DeleteEnrolmentLine',
    summary: 'Delete a line. What was enrolled in it stays',
    access: { ...atDesk, audience: 'member' },
    audit: 'epcsSettingsChanged',
    input: z.strictObject({ lineId: id }),
  },
  checkStation: {
    route: 'POST /api/CheckLineStation',
    summary: 'What the service makes of the station that signs this request',
    access: atDesk,
    output: z.object({
      isApproved: z.boolean(),
      mayCapture: z.boolean(),
      /** The caller holds a seat, and signed in with a factor that counts for it. */
      mayWitness: z.boolean(),
      clockOffBySeconds: z.int(),
    }),
  },
  queue: {
    route: 'POST /api/GetLineQueue',
    summary: 'The first of those who are waiting, by name. `total` counts those in `except` too',
    access: atDesk,
    isPolled: true,
    input: z.strictObject({
      lineId: id,
      search: line(200).default(''),
      except: z.array(id).max(10_000).default([]),
    }),
    output: z.object({
      rows: z.array(named.extend({ userName: z.string(), isAtOtherDesk: z.boolean() })),
      total: z.int(),
    }),
  },
  open: {
    route: 'POST /api/OpenPersonInLine',
    summary:
      'How far a person has come. For a minute, other desks are told that they are at this one',
    access: atDesk,
    isUnloggedWrite: true,
    isPolled: true,
    input: inLine,
    output: placeInLineSchema,
  },
  leave: {
    route: 'POST /api/LeaveLine',
    summary: 'Stop telling other desks that someone is at this one',
    access: atDesk,
    isUnloggedWrite: true,
  },
  skip: {
    route: 'POST /api/SkipLineStep',
    summary: 'For twelve hours, pass over a step that EPCS does not demand. Or take it up again',
    access: atDesk,
    isUnloggedWrite: true,
    input: oneUser.extend({ step: optionalStep, isSkipped: z.boolean() }),
  },
  proof: {
    route: 'POST /api/RecordIdentityProofing',
    summary: "Record the check of a prescriber's identity and licences",
    access: atDesk,
    audit: 'identityProofed',
    input: proofingInput,
  },
  startTurn: {
    route: 'POST /api/StartLineTurn',
    summary: 'Hand the screen to the person, for all that they must do themselves',
    access: atDesk,
    audit: 'enrolmentStarted',
    bridge: 'confines',
    input: inLine.extend({ verification: callerVerification.optional() }),
    output: turnSchema,
  },
  signTerms: {
    route: 'POST /api/SignPrescriberTerms',
    summary: 'Sign for the duties that come with a signing credential',
    ...byVisitor,
    audit: 'termsSigned',
    input: inTurn.extend({ signature: line(200).min(2) }),
  },
  declineBiometric: {
    route: 'POST /api/DeclineLineBiometric',
    summary: 'Go on with no face or palm. With `isFinal`, no later visit offers one unasked',
    ...byVisitor,
    isUnloggedWrite: true,
    input: inTurn.extend({ isFinal: z.boolean().default(true) }),
  },
  tests: {
    route: 'POST /api/GetUntestedFactors',
    summary: 'The factors that have yet to be shown to work',
    ...byVisitor,
    input: inTurn,
    output: z.object({
      rows: z.array(newFactorSchema),
      /** New factors that wait for the person's word. Testing one of `by`, which count already, gives it. */
      vouching: z
        .object({ newFactors: z.array(newFactorSchema), by: z.array(factorName) })
        .nullable(),
    }),
  },
  promptTest: {
    route: 'POST /api/PromptFactorTest',
    summary: 'Ask for the capture that tests a face or a palm',
    ...byVisitor,
    audit: 'promptSent',
    input: inTurn.extend({ factor: z.enum(['face', 'palm']) }),
    output: promptSchema,
  },
  test: {
    route: 'POST /api/TestFactor',
    summary:
      'Show that one factor works. One that already counts accepts the new ones, which must be those in `shown` if that is given',
    ...byVisitor,
    audit: 'factorTested',
    input: inTurn.extend({ ...answerSchema.shape, shown: z.array(line(400)).max(100).optional() }),
  },
  endTests: {
    route: 'POST /api/EndFactorTests',
    summary: 'Leave the rest untested. They will not count for signing',
    ...byVisitor,
    isUnloggedWrite: true,
    input: inTurn,
  },
  attest: {
    route: 'POST /api/AttestEnrolment',
    summary: 'Attest to having seen the tested factors in the hands of the proofed person',
    access: atDesk,
    needsFreshFactor: true,
    audit: 'enrolmentAttested',
    input: oneUser.extend({
      version: z.int(),
      /** For an app or a security key, by its `deviceId`: which of the models on record it is. */
      models: z.record(line(400), line(200)).default({}),
    }),
  },
});

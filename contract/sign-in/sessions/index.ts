import { changedCount, selection, userSchema } from '#contract/people/users';
import { companySchema, settingsSchema, type Company } from '#contract/platform/companies';
import { id, line, operations, z } from '#contract/platform/core';
import { planSummary } from '#contract/platform/plans';
import { challengeSchema, factorAnswer, factorName, promptSchema } from '#contract/sign-in/factors';

export const tokensSchema = z.object({
  accessToken: z.string(),
  refreshToken: z.string(),
  /** Seconds until the access token stops working. */
  expiresIn: z.int(),
});

export type Tokens = z.infer<typeof tokensSchema>;

export const factorNeeded = z.object({
  state: z.literal('factorNeeded'),
  flowId: z.string(),
  displayName: z.string(),
  challenges: z.array(challengeSchema),
});

export type FactorNeeded = z.infer<typeof factorNeeded>;

/** They lack the second factor that is demanded, and may enrol one of `factors` now. */
const enrolmentNeeded = z.object({
  state: z.literal('enrolmentNeeded'),
  flowId: z.string(),
  displayName: z.string(),
  factors: z.array(factorName),
  /** A temporary or a recovery code has stood in, so `ContinueSignIn` signs them in without one. */
  canSkip: z.boolean(),
});
export type EnrolmentNeeded = z.infer<typeof enrolmentNeeded>;

/** The password was a temporary one, or is past its age. */
const passwordNeeded = z.object({
  state: z.literal('passwordNeeded'),
  flowId: z.string(),
  userName: z.string(),
  policy: settingsSchema.shape.password,
  /** What the new password must not be made of. */
  names: z.array(z.string()).default([]),
  hasExpired: z.boolean(),
});

export type PasswordNeeded = z.infer<typeof passwordNeeded>;

/** The PIN is past its age. */
const pinNeeded = z.object({
  state: z.literal('pinNeeded'),
  flowId: z.string(),
  pinLength: z.int(),
});

export type PinNeeded = z.infer<typeof pinNeeded>;

export type OpenStep = FactorNeeded | EnrolmentNeeded | PasswordNeeded | PinNeeded;

const signInStep = z.discriminatedUnion('state', [
  factorNeeded,
  enrolmentNeeded,
  passwordNeeded,
  pinNeeded,
  tokensSchema.extend({ state: z.literal('signedIn') }),
]);

export type SignInStep = z.infer<typeof signInStep>;

export const operatorSchema = z.object({
  /** The company's, or UTC until it has chosen one. */
  timeZone: z.string().default('UTC'),
  user: userSchema,
  /** In the company's format for screens that others can see. */
  displayName: z.string(),
  company: companySchema.extend({ mspCode: z.string().nullable() }),
  /** Null for a company that is not billed. */
  plan: planSummary.nullable(),
  permissions: z.array(z.string()),
  /** Whether they can add and remove factors of their own. */
  mayEnrol: z.boolean(),
  enableFaceVerify: z.boolean(),
  isEnroller: z.boolean(),
  isPrescriber: z.boolean(),
});

/** The person who is signed in. */
export type Operator = z.infer<typeof operatorSchema> & {
  /** Their own company, while `company` and `permissions` are those of a customer that they manage. */
  switchedFrom?: Company;
};

const idleness = z.object({
  /** Below zero while the warning counts down. */
  secondsUntilWarning: z.number(),
});

const companyHostName = line(253).toLowerCase().optional();

export const sessions = operations('sessions', {
  signIn: {
    route: 'POST /Token',
    summary: 'Sign in with a user name and password',
    access: { audience: 'anyone' },
    audit: 'signIn',
    bridge: 'mainOnly',
    acceptsForm: true,
    input: z.strictObject({ companyHostName, userName: line(254).min(1), password: factorAnswer }),
    output: signInStep,
  },
  answer: {
    route: 'POST /api/AnswerSignIn',
    summary: 'Begin a sign-in with any factor, or give its next factor, or the one that it enrols',
    access: { audience: 'anyone' },
    audit: 'signIn',
    bridge: 'mainOnly',
    input: z.strictObject({
      companyHostName,
      flowId: id.optional(),
      userName: line(254).optional(),
      factor: factorName,
      answer: factorAnswer,
    }),
    output: signInStep,
  },
  remaining: {
    route: 'GET /Login/GetWorkFlowDetails/{flowId}',
    summary: 'The factors that an unfinished sign-in will take next',
    access: { audience: 'anyone' },
    bridge: 'open',
    input: z.strictObject({ flowId: id }),
    output: factorNeeded,
  },
  prompt: {
    route: 'POST /api/SendSignInPrompt',
    summary: 'Send the code or the push for the next factor of a sign-in',
    access: { audience: 'anyone' },
    audit: 'promptSent',
    bridge: 'open',
    input: z.strictObject({ flowId: id, factor: factorName }),
    output: promptSchema,
  },
  goOn: {
    route: 'POST /api/ContinueSignIn',
    summary: 'Leave the enrolment step of a sign-in, and learn what that still needs, if anything',
    access: { audience: 'anyone' },
    audit: 'signIn',
    bridge: 'mainOnly',
    input: z.strictObject({ flowId: id }),
    output: signInStep,
  },
  choosePin: {
    route: 'POST /api/ChangeToNewPin',
    summary: 'Finish a sign-in whose PIN has expired',
    access: { audience: 'anyone' },
    audit: 'factorSet',
    bridge: 'mainOnly',
    input: z.strictObject({ flowId: id, newPin: factorAnswer }),
    output: signInStep,
  },
  choosePassword: {
    route: 'POST /api/ChangeToNewPassword',
    summary: 'Finish a sign-in that began with a temporary or an expired password',
    access: { audience: 'anyone' },
    audit: 'passwordChanged',
    bridge: 'mainOnly',
    input: z.strictObject({ flowId: id, newPassword: factorAnswer }),
    output: signInStep,
  },
  refresh: {
    route: 'POST /AccessToken',
    summary: 'Exchange a refresh token for a new pair. Using one twice ends its session',
    access: { audience: 'anyone' },
    audit: 'tokenReused',
    bridge: 'mainOnly',
    acceptsForm: true,
    input: z.strictObject({ refreshToken: z.string().min(1).max(200) }),
    output: tokensSchema,
  },
  signOut: {
    route: 'POST /Login/ExpiresSessionTokenOnLogout',
    summary: 'End this session',
    access: { audience: 'person' },
    audit: 'signOut',
    bridge: 'mainOnly',
    input: z.strictObject({
      /** For a session that is locked, when nothing shows that its own person ends it. */
      cause: z.enum(['remoteUnlock', 'lockScreen', 'takeOver']).optional(),
    }),
  },
  operator: {
    route: 'POST /api/GetUserLoginDetails',
    summary: 'The signed-in person, their company and their permissions',
    access: { audience: 'person' },
    output: operatorSchema,
  },
  idleness: {
    route: 'GET /api/GetSessionStatus',
    summary: 'How long this session may yet stay idle',
    access: { audience: 'person' },
    isPolled: true,
    output: idleness,
  },
  keepAlive: {
    route: 'POST /api/KeepSessionAlive',
    summary: 'Say that the person is still there',
    access: { audience: 'person' },
    output: idleness,
  },
  endAll: {
    route: 'POST /api/DeleteUserSessions',
    summary: 'Sign people out everywhere',
    access: { audience: 'member', permission: 'users.endSessions' },
    audit: 'sessionsEnded',
    input: selection,
    output: changedCount,
  },
  changePassword: {
    route: 'POST /api/ChangePassword',
    summary: "Change the signed-in person's password, and end their other sessions",
    access: { audience: 'person' },
    audit: 'passwordChanged',
    input: z.strictObject({ currentPassword: factorAnswer, newPassword: factorAnswer }),
  },
  freshFactors: {
    route: 'GET /api/GetFreshFactors',
    summary: 'What the signed-in person can give when a call needs a fresh second factor',
    access: { audience: 'person' },
    output: z.object({ challenges: z.array(challengeSchema) }),
  },
  promptMe: {
    route: 'POST /api/SendConfirmIdentityPrompt',
    summary: 'Send the signed-in person a code or a push, to confirm their identity with',
    access: { audience: 'person' },
    audit: 'promptSent',
    input: z.strictObject({ factor: factorName }),
    output: promptSchema,
  },
  confirmIdentity: {
    route: 'POST /api/ConfirmIdentity',
    summary: 'Prove that the signed-in person is the one at the keyboard',
    access: { audience: 'person' },
    audit: 'identityConfirmed',
    bridge: 'releases',
    input: z.strictObject({ factor: factorName, answer: factorAnswer }),
  },
});

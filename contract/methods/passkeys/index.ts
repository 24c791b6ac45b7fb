import { callerVerification, oneUser } from '#contract/people/users';
import { id, line, operations, z } from '#contract/platform/core';
import { factorAnswer } from '#contract/sign-in/factors';

export * from './verifier.ts';

export const ceremonyMinutes = 3;

const passkeySchema = z.object({
  passkeyId: z.string(),
  name: z.string(),
  /** Kept by a password manager or a platform account, and not on one device alone. */
  isSynced: z.boolean(),
  enrolledAt: z.string(),
  lastUsedAt: z.string().nullable(),
});

export type Passkey = z.infer<typeof passkeySchema>;

const passkeyList = z.object({ rows: z.array(passkeySchema) });

/**
 * A ceremony runs on a hosted page, which ends it with a one-time code. The factor's answer is that
 * code, a dot, and the verifier whose SHA-256 began the ceremony, as in PKCE.
 */
const ceremonyRequest = z.strictObject({
  codeChallenge: z.base64url().length(43),
  /** The page sends the browser to `http://127.0.0.1:PORT/?code=…`. */
  returnPort: z.int().min(1024).max(65_535).optional(),
});

const ceremony = z.object({ ticket: z.string(), url: z.string() });
const ticket = z.strictObject({ ticket: line(100).min(1) });
const preference = z.object({ showsPrompt: z.boolean() });

export const passkeys = operations('passkeys', {
  list: {
    route: 'GET /api/CheckPasskeyExists/{uniqueUserId}',
    summary: "A person's passkeys and security keys",
    access: { audience: 'member', permission: 'users.view' },
    input: oneUser,
    output: passkeyList.extend({ exists: z.boolean() }),
  },
  mine: {
    route: 'GET /api/GetMyPasskeys',
    summary: "The signed-in person's",
    access: { audience: 'person' },
    output: passkeyList,
  },
  remove: {
    route: 'POST /api/DeletePasskey',
    summary: "Remove one of a person's passkeys",
    access: { audience: 'member', permission: 'users.resetPassword' },
    audit: 'factorRemoved',
    input: oneUser.extend({ passkeyId: id, verification: callerVerification.optional() }),
  },
  removeOwn: {
    route: 'POST /api/DeleteMyPasskey',
    summary: "Remove one of the signed-in person's",
    access: { audience: 'person' },
    needsFreshFactor: true,
    audit: 'factorRemoved',
    input: z.strictObject({ passkeyId: id }),
  },
  preference: {
    route: 'GET /api/GetPasskeyPreferences',
    summary: 'Whether to offer the signed-in person a passkey',
    access: { audience: 'person' },
    output: preference,
  },
  setPreference: {
    route: 'POST /api/UpdatePasskeyPreferences',
    summary: 'Decline that offer, or ask for it again',
    access: { audience: 'person' },
    isUnloggedWrite: true,
    input: z.strictObject(preference.shape),
  },

  beginSignIn: {
    route: 'POST /api/StartPasskeySignIn',
    summary:
      'Begin a ceremony: for the first factor of a sign-in, or for the next of a flow, or to enrol one in it',
    access: { audience: 'anyone' },
    bridge: 'mainOnly',
    input: ceremonyRequest.extend({ companyHostName: line(253).optional(), flowId: id.optional() }),
    output: ceremony,
  },
  beginConfirmation: {
    route: 'POST /api/StartPasskeyConfirmation',
    summary: 'Begin one with which the signed-in person confirms their identity',
    access: { audience: 'person' },
    isUnloggedWrite: true,
    bridge: 'mainOnly',
    input: ceremonyRequest,
    output: ceremony,
  },
  beginEnrolment: {
    route: 'POST /api/StartPasskeyEnrolment',
    summary: 'Begin one that makes a passkey for the signed-in person',
    access: { audience: 'person' },
    needsFreshFactor: true,
    isUnloggedWrite: true,
    bridge: 'mainOnly',
    input: ceremonyRequest,
    output: ceremony,
  },
  finishEnrolment: {
    route: 'POST /api/FinishPasskeyEnrolment',
    summary: 'Keep the passkey that it made',
    access: { audience: 'person' },
    audit: 'factorSet',
    input: z.strictObject({ answer: factorAnswer, name: line(60).min(1) }),
  },
  options: {
    route: 'POST /api/GetPasskeyOptions',
    summary: "What a ceremony's page passes to the browser",
    access: { audience: 'anyone' },
    bridge: 'mainOnly',
    input: ticket,
    output: z.object({
      kind: z.enum(['create', 'get']),
      companyHostName: z.string(),
      options: z.string(),
    }),
  },
  respond: {
    route: 'POST /api/AnswerPasskeyCeremony',
    summary: "Check the browser's answer, as JSON, and end the ceremony with its one-time code",
    access: { audience: 'anyone' },
    audit: 'passkeyPresented',
    bridge: 'mainOnly',
    input: ticket.extend({ response: z.string().max(32_768) }),
    output: z.object({ code: z.string(), returnPort: z.int().nullable() }),
  },
});

/** What a screen asks of main, or of a hosted page. */
export const passkeyRequest = z.strictObject({
  purpose: z.enum(['signIn', 'confirm', 'enrol']),
  companyHostName: line(253).optional(),
  flowId: id.optional(),
});

/** The call that begins the ceremony for such a request. */
export function ceremonyFor(
  { purpose, ...signIn }: z.infer<typeof passkeyRequest>,
  proof: z.infer<typeof ceremonyRequest>,
) {
  if (purpose === 'signIn')
    return { operation: passkeys.beginSignIn, input: { ...signIn, ...proof } };
  return {
    operation: purpose === 'enrol' ? passkeys.beginEnrolment : passkeys.beginConfirmation,
    input: proof,
  };
}

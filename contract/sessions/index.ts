import { companySchema } from '../companies/index.ts';
import { id, line, nothing, operations, z } from '../core/index.ts';
import { challengeSchema, factorAnswer, factorName } from '../factors/index.ts';
import { userSchema } from '../users/index.ts';

export const tokensSchema = z.object({
  accessToken: z.string(),
  refreshToken: z.string(),
  /** Seconds until the access token stops working. */
  expiresIn: z.int(),
});

export type Tokens = z.infer<typeof tokensSchema>;

const factorNeeded = z.object({
  state: z.literal('factorNeeded'),
  flowId: z.string(),
  fullName: z.string(),
  challenges: z.array(challengeSchema),
});

export type FactorNeeded = z.infer<typeof factorNeeded>;

const signInStep = z.discriminatedUnion('state', [
  factorNeeded,
  tokensSchema.extend({ state: z.literal('signedIn') }),
]);

export type SignInStep = z.infer<typeof signInStep>;

const operatorSchema = z.object({
  user: userSchema,
  company: companySchema,
  permissions: z.array(z.string()),
});

/** The person who is signed in. */
export type Operator = z.infer<typeof operatorSchema>;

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
    summary: 'Begin a sign-in with any factor, or give the next factor of one',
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
    input: nothing,
    output: z.object({}),
  },
  operator: {
    route: 'POST /api/GetUserLoginDetails',
    summary: 'The signed-in person, their company and their permissions',
    access: { audience: 'person' },
    input: nothing,
    output: operatorSchema,
  },
  confirmIdentity: {
    route: 'POST /api/ConfirmIdentity',
    summary: 'Prove that the signed-in person is the one at the keyboard',
    access: { audience: 'person' },
    audit: 'identityConfirmed',
    bridge: 'releases',
    input: z.strictObject({ factor: factorName, answer: factorAnswer }),
    output: z.object({}),
  },
});

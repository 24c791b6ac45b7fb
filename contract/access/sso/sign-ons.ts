// A sign-on is a browser's stay at the hosted sign-in page, on its way to an application.
import { id, operations, z, type ErrorName } from '#contract/platform/core';
import { factorNeeded } from '#contract/sign-in/sessions';

/** Why a browser can be turned away before anyone has signed in. Their messages take no details. */
export const turnedAway = [
  'signOnExpired',
  'applicationUnknown',
  'returnAddressUnknown',
  'unsolicitedRefused',
  'oidcRequestRefused',
  'samlRequestUnreadable',
  'samlRequestUnsigned',
] as const satisfies ErrorName[];

const ticket = z.string().min(1).max(100);

const person = z.object({ uniqueUserId: z.string(), fullName: z.string() });

const signOnStep = z.discriminatedUnion('state', [
  z.object({ state: z.literal('signInNeeded') }),
  factorNeeded,
  /** Others have delegated the application to them. */
  z.object({ state: z.literal('choiceNeeded'), people: z.array(person), ownId: z.string() }),
  z.object({ state: z.literal('confirmationNeeded') }),
  z.object({
    state: z.literal('done'),
    /** Null after a sign-out that has nowhere to return to. */
    url: z.string().nullable(),
    accessToken: z.string().optional(),
  }),
]);

export type SignOnStep = z.infer<typeof signOnStep>;

export const signOns = operations('signOns', {
  inspect: {
    route: 'POST /api/GetApplicationInfo',
    summary: 'The company and the application that a browser has been sent to sign in to',
    access: { audience: 'anyone' },
    bridge: 'mainOnly',
    input: z.strictObject({ ticket }),
    output: z.object({ companyHostName: z.string(), applicationName: z.string().nullable() }),
  },
  whoIsHere: {
    route: 'GET /api/GetBrowserSession',
    summary: 'Whom applications would take this browser for, by its cookie',
    access: { audience: 'anyone' },
    bridge: 'mainOnly',
    output: z.object({ fullName: z.string().nullable() }),
  },
  leave: {
    route: 'POST /api/EndBrowserSession',
    summary: "End the session in this browser's cookie, and those that were opened from it",
    access: { audience: 'anyone' },
    audit: 'signOut',
    bridge: 'mainOnly',
    output: z.object({ companyHostName: z.string().nullable() }),
  },
  proceed: {
    route: 'POST /api/ContinueToApplication',
    summary: "Go on with the browser's session, or learn what the application's policy still needs",
    access: { audience: 'anyone' },
    audit: 'signIn',
    bridge: 'mainOnly',
    input: z.strictObject({
      ticket,
      actingFor: id.optional(),
      isConfirmed: z.boolean().optional(),
    }),
    output: signOnStep,
  },
});

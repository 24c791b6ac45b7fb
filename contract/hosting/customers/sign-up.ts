import { email } from '#contract/people/users';
import { companySchema } from '#contract/platform/companies';
import { line, operations, z } from '#contract/platform/core';
import { factorAnswer } from '#contract/sign-in/factors';
import { checkFirstPassword, newCompany } from '#contract/sign-in/setup';
import { customerHostName } from './customer.ts';

const operates = { audience: 'member', permission: 'installation.manage' } as const;
const inBrowser = { access: { audience: 'anyone' }, bridge: 'mainOnly' } as const;
const code = line(100).min(1);

const signUpSettings = z.object({
  isOpen: z.boolean(),
  url: z.string(),
  /** False when that opens only on the computer that runs the service. */
  isReachable: z.boolean(),
});

export const signUp = operations('signUp', {
  settings: {
    route: 'GET /api/GetSignUpSettings',
    summary: 'Whether anyone may sign up for a trial, and where',
    access: operates,
    output: signUpSettings,
  },
  saveSettings: {
    route: 'POST /api/SaveSignUpSettings',
    summary: "Open or close sign-up. It sends its mail by the caller's company's provider",
    access: operates,
    audit: 'signUpChanged',
    input: z.strictObject({ isOpen: z.boolean() }),
    output: signUpSettings,
  },
  ask: {
    route: 'POST /api/SignUp',
    summary: 'Mail an address a link to sign up with. The answer is the same for any address',
    ...inBrowser,
    audit: 'signUpRequested',
    input: z.strictObject({ email }),
  },
  inspect: {
    route: 'POST /api/GetSignUpDetails',
    summary: 'The address that such a link went to. This does not use it up',
    ...inBrowser,
    input: z.strictObject({ code }),
    output: z.object({ email: z.string() }),
  },
  finish: {
    route: 'POST /api/FinishSignUp',
    summary: 'Create a company on trial, whose owner has the address that the link went to',
    ...inBrowser,
    audit: 'customerCreated',
    input: newCompany
      .omit({ email: true })
      .extend({ code, hostName: customerHostName, password: factorAnswer })
      .superRefine(checkFirstPassword),
    output: companySchema,
  },
});

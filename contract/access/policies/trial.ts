import { ipAddress } from '#contract/access/applications';
import { oneUser } from '#contract/people/users';
import { id, z } from '#contract/platform/core';
import { factorName } from '#contract/sign-in/factors';
import { browserName, systemName } from './rules.ts';

export const trialQuestion = oneUser.extend({
  /** Null, or left out, for the console and the hosted pages. */
  applicationId: id.nullish(),
  address: ipAddress,
  browser: browserName.default('console'),
  system: systemName.default('windows'),
});

/** The first of a rule's conditions that a sign-in does not meet. */
export const misfit = z.enum(['group', 'application', 'browser', 'system', 'network', 'excepted']);

export type Misfit = z.infer<typeof misfit>;

const asked = z.array(z.object({ factor: factorName, isHeld: z.boolean() }));

export const trialSchema = z.object({
  outcome: z.enum([
    'allowed',
    'denied',
    'lacksFactors',
    'mustEnrol',
    'subscriptionExpired',
    'accountInactive',
    'accountLocked',
    'applicationInactive',
    'notAssigned',
    'portalDisabled',
  ]),
  /** Every rule that was read, in order. The one with no misfit decided. */
  rules: z.array(
    z.object({
      ruleId: z.string(),
      policyName: z.string(),
      name: z.string(),
      sentence: z.string(),
      misfit: misfit.nullable(),
    }),
  ),
  /** They are an administrator, and so are asked for more than the rules demand. */
  isRaised: z.boolean(),
  first: asked,
  second: asked,
  /** The names of those that hold the address. */
  networks: z.array(z.string()),
  country: z.string().nullable(),
});

export type Trial = z.infer<typeof trialSchema>;

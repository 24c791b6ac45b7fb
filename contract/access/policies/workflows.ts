import { id, message, z } from '#contract/platform/core';
import { factorName, factorsOfKind, type FactorName } from '#contract/sign-in/factors';
import { name, setOf } from './fields.ts';

const besideThoseOfTheDesk = factorsOfKind('held', 'mail', 'biometric');

/** A PIN is too short to stand first. The fallback factors stand in for any second, unlisted. */
export const firstFactorChoices: readonly FactorName[] = [
  'password',
  'badge',
  'provider',
  ...besideThoseOfTheDesk,
];
export const secondFactorChoices: readonly FactorName[] = [
  ...besideThoseOfTheDesk,
  'pin',
  'password',
  'badge',
];

/** A person gives one of `first`, then one of `second` if that lists any. Each is offered in order. */
export const workflowFields = z.strictObject({
  /** Left out for a new one. */
  workflowId: id.optional(),
  name,
  first: setOf(z.enum(firstFactorChoices), 20).refine(
    ({ length }) => length > 0,
    message('fields', 'firstFactorNeeded'),
  ),
  second: setOf(z.enum(secondFactorChoices), 20),
});

export const workflowSchema = z.object({
  workflowId: z.string(),
  name: z.string(),
  first: z.array(factorName),
  second: z.array(factorName),
  /** How many rules demand it. */
  rules: z.int(),
});

export type Workflow = z.infer<typeof workflowSchema>;

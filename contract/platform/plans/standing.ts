import { message, planFeatures, z } from '#contract/platform/core';
import type { Period } from './periods.ts';
import { planIds, type AddOnCode } from './price-list.ts';

export const graceDays = 14;

/** From this many days before a paid period ends, administrators are told of its renewal. */
export const renewalNoticeDays = 7;

/** `unlimited` is for a company that has no plan, as the one that runs the installation. */
export const planStates = [
  'trial',
  'active',
  'cancelling',
  'grace',
  'expired',
  'unlimited',
] as const;

export type PlanState = (typeof planStates)[number];

export const planStateName = (state: PlanState): string => message('planStates', state);

export const isPastItsEnd = (state: PlanState): boolean => state === 'grace' || state === 'expired';

/** What everyone in a hosted company may know of its plan. */
export const planSummary = z.object({
  subscriptionId: z.literal(Object.values(planIds)),
  state: z.enum(planStates),
  /** The first day that has not been paid for. Null for a plan with no end. */
  expiryDate: z.iso.date().nullable(),
  features: z.array(z.enum(planFeatures)),
});

export type PlanSummary = z.infer<typeof planSummary>;

/** What was paid for some days, so that those which go unused can be credited. */
export type Paid = Period & { cents: number };

export interface HeldAddOn {
  code: AddOnCode;
  name: string;
  units: number;
  /** For one unit for one month, as it was last billed. */
  cost: number;
  paid: Paid;
  endsWithPeriod: boolean;
}

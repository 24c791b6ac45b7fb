import { message, planFeatures, refusal, type PlanFeature } from '#contract/platform/core';
import {
  isoDay,
  planName,
  unlimited,
  type PaymentFrequency,
  type PlanId,
  type PlanState,
  type PlanSummary,
  type PriceList,
  type SeatKind,
  type Seats,
} from '#contract/platform/plans';
import type { ReadContext } from '#service/platform/core';
import { readPriceList } from './price-list.ts';
import { addOnsOf, readSubscription, stateOf, type Subscribed } from './subscription.ts';

/** What a company may use. The plan, its end and its frequency are null where it has no plan. */
export interface Standing {
  planId: PlanId | null;
  state: PlanState;
  periodEnd: number | null;
  frequency: PaymentFrequency | null;
  /** The most of each kind, add-ons included, or `unlimited`. */
  seats: Seats;
  features: PlanFeature[];
}

const withoutPlan: Standing = {
  ...{ planId: null, state: 'unlimited', periodEnd: null, frequency: null },
  seats: { users: unlimited, admins: unlimited },
  features: [...planFeatures],
};

export function standingOf(row: Subscribed | undefined, priceList: PriceList): Standing {
  if (!row) return withoutPlan;
  const terms = priceList.plans[row.planId];
  const bought = new Map(addOnsOf(row).map(({ code, units }) => [code, units]));
  const limit = (kind: SeatKind, base: number): number =>
    base === unlimited ? base : base + (bought.get(kind) ?? 0);
  return {
    ...{ planId: row.planId, periodEnd: row.periodEnd, frequency: row.frequency },
    state: stateOf(row),
    seats: {
      users: limit('users', row.agreedUsersMax ?? terms.usersMax),
      admins: limit('admins', row.agreedAdminMax ?? terms.adminMax),
    },
    features: planFeatures.filter((name) => terms.features.includes(name) || bought.has(name)),
  };
}

export async function readStanding(context: ReadContext): Promise<Standing> {
  const row = await readSubscription(context);
  return row ? standingOf(row, await readPriceList(context)) : withoutPlan;
}

export function summaryOf({ planId, state, periodEnd, features }: Standing): PlanSummary | null {
  const expiryDate = periodEnd === null ? null : isoDay(periodEnd);
  return planId && { subscriptionId: planId, state, expiryDate, features };
}

/** Only setting something up asks for this. What runs already, and every way to end it, goes on. */
export async function demandFeature(context: ReadContext, feature: PlanFeature): Promise<void> {
  const { planId, state, features } = await readStanding(context);
  if (state === 'expired') throw refusal('subscriptionExpired');
  if (planId && !features.includes(feature))
    throw refusal('featureNotIncluded', {
      feature: message('planFeatures', feature),
      plan: planName(planId),
    });
}

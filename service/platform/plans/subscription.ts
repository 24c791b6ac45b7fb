import {
  daysAfter,
  graceDays,
  paymentFrequencies,
  planIds,
  renewalNoticeDays,
  startOfDay,
  trialDays,
  type HeldAddOn,
  type PaymentFrequency,
  type PlanId,
  type PlanState,
} from '#contract/platform/plans';
import { readTimeZone } from '#service/platform/companies';
import {
  firstRow,
  lookup,
  wallTimeIn,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';

export interface SubscriptionRow {
  planId: PlanId;
  frequency: PaymentFrequency;
  nextFrequency: PaymentFrequency;
  assignedAt: number;
  /** Periods end on its day of the month. */
  anchorAt: number;
  periodStart: number;
  periodEnd: number | null;
  /** For the plan itself, in this period. */
  paidCents: number;
  /** Left over from an upgrade, for the next invoices. */
  creditCents: number;
  isCancelled: number;
  /** What the operator has agreed with this customer, in place of the price list's. */
  agreedCost: number | null;
  agreedUsersMax: number | null;
  agreedAdminMax: number | null;
  /** The operator said that it does not renew, which the customer cannot take back. */
  hasAgreedEnd: number;
  /** JSON. */
  addOns: string;
  /** When its renewal must next be looked at. */
  dueAt: number | null;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    /** One row for a hosted company, and none for the one that runs the installation. */
    subscriptions: SubscriptionRow;
  }
}

/** With the time on the customer's clocks, which is what its days are compared with. */
export type Subscribed = SubscriptionRow & { localNow: number };

const storedSubscription = lookup((db) => db.selectFrom('subscriptions').selectAll(), firstRow);

export async function readSubscription(context: ReadContext): Promise<Subscribed | undefined> {
  const row = await storedSubscription(context);
  return row && { ...row, localNow: wallTimeIn(await readTimeZone(context), context.now) };
}

export async function updateSubscription(
  { db }: WriteContext,
  columns: Partial<SubscriptionRow>,
): Promise<void> {
  await db.updateTable('subscriptions').set(columns).execute();
}

export const addOnsOf = ({ addOns }: SubscriptionRow): HeldAddOn[] =>
  JSON.parse(addOns) as HeldAddOn[];

export const noAgreement = {
  agreedCost: null,
  agreedUsersMax: null,
  agreedAdminMax: null,
  hasAgreedEnd: 0,
};

export const noticeDueAt = (periodEnd: number): number => daysAfter(periodEnd, -renewalNoticeDays);

export async function startTrial(context: WriteContext): Promise<void> {
  const today = startOfDay(wallTimeIn(await readTimeZone(context), context.now));
  const periodEnd = daysAfter(today, trialDays);
  await context.db
    .insertInto('subscriptions')
    .values({
      planId: planIds.trial,
      ...{ frequency: paymentFrequencies.monthly, nextFrequency: paymentFrequencies.monthly },
      ...{ assignedAt: today, anchorAt: today },
      ...{ periodStart: today, periodEnd, dueAt: noticeDueAt(periodEnd) },
      ...{ paidCents: 0, creditCents: 0, isCancelled: 0, addOns: '[]' },
      ...noAgreement,
    })
    .execute();
}

/** It follows from the clock, so that nothing depends on a job having run. */
export function stateOf(row: Subscribed | undefined): PlanState {
  if (!row) return 'unlimited';
  const now = row.localNow;
  if (row.periodEnd !== null && now >= row.periodEnd)
    return now < daysAfter(row.periodEnd, graceDays) ? 'grace' : 'expired';
  if (row.planId === planIds.trial) return 'trial';
  return row.isCancelled ? 'cancelling' : 'active';
}

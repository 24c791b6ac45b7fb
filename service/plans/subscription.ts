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
} from '../../contract/plans/index.ts';
import type { ReadContext, WriteContext } from '../core/index.ts';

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

declare module '../core/database/tables.ts' {
  interface CompanyTables {
    /** One row for a hosted company, and none for the one that runs the installation. */
    subscriptions: SubscriptionRow;
  }
}

export function readSubscription({ db }: ReadContext): Promise<SubscriptionRow | undefined> {
  return db.selectFrom('subscriptions').selectAll().executeTakeFirst();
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

export async function startTrial({ db, now }: WriteContext): Promise<void> {
  const today = startOfDay(now);
  const periodEnd = daysAfter(today, trialDays);
  await db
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
export function stateOf(row: SubscriptionRow | undefined, now: number): PlanState {
  if (!row) return 'unlimited';
  if (row.periodEnd !== null && now >= row.periodEnd)
    return now < daysAfter(row.periodEnd, graceDays) ? 'grace' : 'expired';
  if (row.planId === planIds.trial) return 'trial';
  return row.isCancelled ? 'cancelling' : 'active';
}

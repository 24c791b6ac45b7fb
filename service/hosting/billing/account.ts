import type { Account, BillingAddress } from '#contract/hosting/billing';
import { refusal } from '#contract/platform/core';
import { planIds, type Paid } from '#contract/platform/plans';
import { countSeats } from '#service/people/users';
import { readCompany } from '#service/platform/companies';
import type { ReadContext, WriteContext } from '#service/platform/core';
import {
  addOnsOf,
  readSubscription,
  type Subscribed,
  type SubscriptionRow,
} from '#service/platform/plans';
import type { Customer } from './gateway.ts';

declare module '#service/platform/core' {
  interface CompanyTables {
    billingAddresses: { content: string };
  }
}

export async function findSubscription(context: ReadContext): Promise<Subscribed> {
  const row = await readSubscription(context);
  if (!row) throw refusal('notBilled');
  return row;
}

export const willRenew = ({ planId, periodEnd, isCancelled }: SubscriptionRow): boolean =>
  planId !== planIds.trial && periodEnd !== null && !isCancelled;

export const paidOf = ({ periodStart, periodEnd, paidCents }: SubscriptionRow): Paid => ({
  fromAt: periodStart,
  toAt: periodEnd ?? periodStart,
  cents: paidCents,
});

export async function accountOf(context: ReadContext, row: SubscriptionRow): Promise<Account> {
  const { users, admins } = await countSeats(context);
  return { ...row, paid: paidOf(row), addOns: addOnsOf(row), people: users + admins };
}

export async function readAddress({ db }: ReadContext): Promise<BillingAddress | null> {
  const row = await db.selectFrom('billingAddresses').select('content').executeTakeFirst();
  return row ? (JSON.parse(row.content) as BillingAddress) : null;
}

export async function storeAddress({ db }: WriteContext, address: BillingAddress): Promise<void> {
  await db.deleteFrom('billingAddresses').execute();
  await db
    .insertInto('billingAddresses')
    .values({ content: JSON.stringify(address) })
    .execute();
}

export async function customerOf(context: ReadContext): Promise<Customer> {
  const { hostName, name } = await readCompany(context);
  return { hostName, name };
}

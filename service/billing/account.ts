import type { Account, BillingAddress } from '../../contract/billing/index.ts';
import { refusal } from '../../contract/core/index.ts';
import { planIds, type Paid } from '../../contract/plans/index.ts';
import { readCompany } from '../companies/index.ts';
import type { ReadContext, WriteContext } from '../core/index.ts';
import {
  addOnsOf,
  readSubscription,
  type Subscribed,
  type SubscriptionRow,
} from '../plans/index.ts';
import { countSeats } from '../users/index.ts';
import type { Customer } from './gateway.ts';

declare module '../core/database/tables.ts' {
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

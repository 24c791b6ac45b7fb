import {
  billing,
  priceRenewal,
  seatCost,
  type PurchasedAddOn,
  type Subscription,
} from '#contract/hosting/billing';
import { refusal } from '#contract/platform/core';
import { isByUnits, isoDay, monthsIn, planIds, planName } from '#contract/platform/plans';
import { countSeats } from '#service/people/users';
import { readCompany } from '#service/platform/companies';
import {
  changesBetween,
  handle,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import {
  addOnsOf,
  noticeDueAt,
  readPriceList,
  standingOf,
  stateOf,
  updateSubscription,
  type SubscriptionRow,
} from '#service/platform/plans';
import { accountOf, findSubscription, readAddress, storeAddress, willRenew } from './account.ts';
import { unpaidInvoices, voidInvoices } from './invoices.ts';
import { readGateway, readSellerDetails } from './seller.ts';

const purchasedIn = (row: SubscriptionRow): PurchasedAddOn[] =>
  addOnsOf(row).map((held) => ({
    ...held,
    enum: held.code,
    purchaseType: isByUnits(held.code) ? 'U' : 'B',
  }));

export async function presentSubscription(context: ReadContext): Promise<Subscription> {
  const [row, list] = [await findSubscription(context), await readPriceList(context)];
  const { state, seats, features } = standingOf(row, list);
  const [taken, [unpaid]] = [await countSeats(context), await unpaidInvoices(context)];
  const next = { frequency: row.nextFrequency, now: row.localNow };
  const renewal = willRenew(row) && priceRenewal(list, await accountOf(context, row), next);
  return {
    companyName: (await readCompany(context)).name,
    ...{ subscriptionId: row.planId, subscriptionName: planName(row.planId), state, features },
    cost: row.agreedCost ?? seatCost(list, row.planId, row.nextFrequency),
    assignedDate: isoDay(row.assignedAt),
    expiryDate: row.periodEnd === null ? null : isoDay(row.periodEnd),
    ...{ paymentFrequency: row.frequency, nextPaymentFrequency: row.nextFrequency },
    isCancelled: row.isCancelled === 1,
    ...{ usersCount: taken.users, usersMax: seats.users },
    ...{ adminCount: taken.admins, adminMax: seats.admins },
    agreed: { cost: row.agreedCost, usersMax: row.agreedUsersMax, adminMax: row.agreedAdminMax },
    credit: row.creditCents,
    renewalAmount: renewal ? renewal.totalCents : null,
    addOns: purchasedIn(row),
    invoiceId: unpaid?.invoiceId ?? null,
  };
}

async function setCancelled(context: WriteContext, isCancelled: boolean): Promise<Subscription> {
  const row = await findSubscription(context);
  const { planId, periodEnd } = row;
  if (planId === planIds.trial || periodEnd === null) throw refusal('nothingToCancel');
  // Terms that the operator agreed are not the customer's to prolong.
  if (!isCancelled && row.hasAgreedEnd) throw refusal('planEndAgreed', { plan: planName(planId) });
  if (!isCancelled && stateOf(row) === 'expired') throw refusal('subscriptionExpired');

  if (row.isCancelled !== Number(isCancelled)) {
    const renewals = (await unpaidInvoices(context)).filter(
      ({ quote }) => quote.kind === 'renewal',
    );
    await voidInvoices(context, renewals);
    const dueAt = isCancelled ? row.dueAt : noticeDueAt(periodEnd);
    await updateSubscription(context, { isCancelled: Number(isCancelled), dueAt });
    context.audit({ detail: { plan: planName(planId), paidUntil: isoDay(periodEnd) } });
  }
  return presentSubscription(context);
}

export const subscriptionHandlers: Handler[] = [
  handle(billing.plans, async ({ subscriptionId: wanted }, context) => {
    const { plans } = await readPriceList(context);
    const rows = (wanted ? [wanted] : Object.values(planIds)).map((subscriptionId) => ({
      ...{ subscriptionId, subscriptionName: planName(subscriptionId) },
      ...plans[subscriptionId],
    }));
    return { rows, salesContact: (await readSellerDetails(context)).salesContact };
  }),

  handle(billing.subscription, (_, context) => presentSubscription(context)),
  handle(billing.cancel, (_, context) => setCancelled(context, true)),
  handle(billing.resume, (_, context) => setCancelled(context, false)),

  handle(billing.address, async (_, context) => ({
    companyName: (await readCompany(context)).name,
    address: await readAddress(context),
  })),

  handle(billing.saveAddress, async ({ paymentFrequency, ...address }, context) => {
    const row = await findSubscription(context);
    const nextFrequency = paymentFrequency ?? row.nextFrequency;
    const changes = changesBetween(
      { ...(await readAddress(context)), monthsBilled: monthsIn(row.nextFrequency) },
      { ...address, monthsBilled: monthsIn(nextFrequency) },
    );
    await storeAddress(context, address);
    await updateSubscription(context, { nextFrequency });
    if (Object.keys(changes).length > 0) context.audit({ changes });
  }),

  handle(billing.checkout, async (_, context) => ({
    seller: await readSellerDetails(context),
    gateway: await readGateway(context),
  })),

  handle(billing.purchasedAddOns, async (_, context) => ({
    rows: purchasedIn(await findSubscription(context)),
  })),

  handle(billing.endAddOn, async ({ enum: code, endsWithPeriod }, context) => {
    const held = addOnsOf(await findSubscription(context));
    const addOn = held.find((candidate) => candidate.code === code);
    if (!addOn) throw refusal('addOnNotHeld');
    const changes = changesBetween({ endsWithPeriod: addOn.endsWithPeriod }, { endsWithPeriod });
    addOn.endsWithPeriod = endsWithPeriod;
    await updateSubscription(context, { addOns: JSON.stringify(held) });
    if (changes.endsWithPeriod) context.audit({ detail: { addOn: addOn.name }, changes });
    return presentSubscription(context);
  }),
];

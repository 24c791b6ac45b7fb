import { isDeepStrictEqual } from 'node:util';
import {
  addOnsOffered,
  billing,
  priceAddOns,
  priceUpgrade,
  type Invoice,
  type Quote,
} from '#contract/hosting/billing';
import { refusal, type ParsedInputOf } from '#contract/platform/core';
import {
  isByUnits,
  isPastItsEnd,
  isSoldOnline,
  planIds,
  planName,
  unitOptions,
  type AddOnCode,
} from '#contract/platform/plans';
import {
  handle,
  handleInParts,
  type Caller,
  type Handler,
  type ReadContext,
  type Runtime,
  type WriteContext,
} from '#service/platform/core';
import { addOnsOf, readPriceList, stateOf, type SubscriptionRow } from '#service/platform/plans';
import { accountOf, findSubscription, readAddress } from './account.ts';
import { refuseIfTryingCards } from './cards.ts';
import { beginCharge, recordOutcome, sendCharge, type CardChoice } from './charges.ts';
import {
  figuresOf,
  findInvoice,
  issueInvoice,
  presentQuote,
  refuseIfUnconfirmed,
  unpaidInvoices,
  voidInvoices,
  type StoredInvoice,
} from './invoices.ts';

async function quoteUpgrade(
  context: ReadContext,
  {
    subscriptionId: planId,
    paymentFrequency: frequency,
  }: ParsedInputOf<typeof billing.quoteUpgrade>,
): Promise<Quote> {
  const row = await findSubscription(context);
  const plan = planName(planId);
  if (planId < row.planId) throw refusal('planDowngrade');
  // A plan that has run out can be bought afresh.
  if (planId === row.planId && !isPastItsEnd(stateOf(row)))
    throw refusal('planIsCurrent', { plan });
  if (!isSoldOnline(planId)) throw refusal('planNeedsSales', { plan });
  const [list, account] = [await readPriceList(context), await accountOf(context, row)];
  return priceUpgrade(list, account, { planId, frequency, now: row.localNow });
}

/** One that is ending can be bought again, which is how its units are changed. */
const isPurchased = (row: SubscriptionRow, code: AddOnCode): boolean =>
  addOnsOf(row).some((held) => held.code === code && !held.endsWithPeriod);

/** A plan with no end is never invoiced, and Enterprise has no checkout. */
async function addOnsFor(context: ReadContext, row: SubscriptionRow) {
  if (row.periodEnd === null || row.planId === planIds.enterprise) return [];
  return addOnsOffered(await readPriceList(context), row.planId);
}

async function quoteAddOns(
  context: ReadContext,
  { addOns }: ParsedInputOf<typeof billing.quoteAddOns>,
): Promise<Quote> {
  const row = await findSubscription(context);
  if (isPastItsEnd(stateOf(row))) throw refusal('addOnNeedsRunningPlan');
  const offered = await addOnsFor(context, row);
  const chosen = Object.entries(addOns)
    .filter(([, units]) => units > 0)
    .map(([code, units]) => {
      const terms = offered.find((candidate) => candidate.code === code);
      if (!terms) throw refusal('addOnNotOffered', { plan: planName(row.planId) });
      if (isPurchased(row, terms.code)) throw refusal('addOnPurchased', { name: terms.name });
      if (!unitOptions(terms).includes(units)) throw refusal('addOnUnits', { name: terms.name });
      return { terms, units };
    });
  if (chosen.length === 0) throw refusal('addOnNoneSelected');
  return priceAddOns(await accountOf(context, row), chosen, row.localNow);
}

/** The same order again gets the same invoice. Another takes the place of one that is unpaid. */
async function order(context: WriteContext, quote: Quote): Promise<StoredInvoice> {
  const billTo = await readAddress(context);
  if (!billTo) throw refusal('billingAddressNeeded');
  const unpaid = await unpaidInvoices(context);
  const same = unpaid.find((one) => isDeepStrictEqual([one.quote, one.billTo], [quote, billTo]));
  if (same) return same;
  refuseIfUnconfirmed(unpaid);
  await voidInvoices(
    context,
    unpaid.filter((one) => one.quote.kind !== 'renewal'),
  );
  return issueInvoice(context, quote);
}

async function pay(
  { runtime, caller }: { runtime: Runtime; caller: Caller },
  invoiceIn: (context: WriteContext) => Promise<StoredInvoice>,
  choice: CardChoice,
): Promise<Invoice> {
  const { invoiceId, charge } = await runtime.write(caller, 'invoicePaid', async (context) => {
    const invoice = await invoiceIn(context);
    if (choice.paymentToken) await refuseIfTryingCards(context);
    return { ...invoice, charge: await beginCharge(context, invoice, choice) };
  });
  if (!charge) return findInvoice(runtime.read(caller), invoiceId);

  const outcome = await sendCharge(runtime.read(caller), charge);
  return runtime.write(caller, 'invoicePaid', async (context) => {
    const { state, note } = await recordOutcome(context, charge, outcome);
    const invoice = await findInvoice(context, invoiceId);
    if (state === 'declined') return refusal('paymentDenied', { reason: note ?? '' });
    return state === 'pending' ? refusal('paymentUnconfirmed', figuresOf(invoice)) : invoice;
  });
}

export const orderHandlers: Handler[] = [
  handle(billing.quoteUpgrade, (input, context) => quoteUpgrade(context, input).then(presentQuote)),
  handle(billing.quoteAddOns, (input, context) => quoteAddOns(context, input).then(presentQuote)),

  handle(billing.orderUpgrade, async (input, context) =>
    order(context, await quoteUpgrade(context, input)),
  ),
  handle(billing.orderAddOns, async (input, context) =>
    order(context, await quoteAddOns(context, input)),
  ),

  handleInParts(billing.pay, ({ invoiceId, ...choice }, call) =>
    pay(call, (context) => findInvoice(context, invoiceId), choice),
  ),
  handleInParts(billing.buyAddOns, (input, call) =>
    pay(call, async (context) => order(context, await quoteAddOns(context, input)), {}),
  ),

  handle(billing.offeredAddOns, async (_, context) => {
    const row = await findSubscription(context);
    const rows = (await addOnsFor(context, row)).map((terms) => ({
      ...terms,
      enum: terms.code,
      purchaseType: isByUnits(terms.code) ? ('U' as const) : ('B' as const),
      options: unitOptions(terms),
      isPurchased: isPurchased(row, terms.code),
    }));
    return { rows };
  }),
];

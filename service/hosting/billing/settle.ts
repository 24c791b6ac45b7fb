import type { Quote } from '#contract/hosting/billing';
import { isoDay, planName, type HeldAddOn } from '#contract/platform/plans';
import { changesBetween, type CompanyTables, type WriteContext } from '#service/platform/core';
import {
  addOnsOf,
  noAgreement,
  noticeDueAt,
  updateSubscription,
  type SubscriptionRow,
} from '#service/platform/plans';
import { findSubscription } from './account.ts';
import {
  figuresOf,
  subjectOfInvoice,
  unpaidInvoices,
  voidInvoices,
  type StoredInvoice,
} from './invoices.ts';
import { tellPayers } from './notices.ts';

type Payment = Pick<CompanyTables['invoiceEndings'], 'paymentType' | 'reference' | 'card'>;

export const byCredit: Payment = { paymentType: null, reference: null, card: null };

function addOnsAfter(held: HeldAddOn[], { kind, addOns: paidFor }: Quote): HeldAddOn[] {
  if (kind === 'addOn')
    return [...held.filter(({ code }) => paidFor.every((one) => one.code !== code)), ...paidFor];
  // One that was told to end since the invoice was issued ends with the period that is now paid.
  const ending = held.filter(({ endsWithPeriod }) => endsWithPeriod).map(({ code }) => code);
  return paidFor.map((addOn) => ({ ...addOn, endsWithPeriod: ending.includes(addOn.code) }));
}

function columnsAfter(row: SubscriptionRow, quote: Quote): Partial<SubscriptionRow> {
  const { kind, plan, fromAt, toAt, creditLeft } = quote;
  return {
    creditCents: creditLeft,
    addOns: JSON.stringify(addOnsAfter(addOnsOf(row), quote)),
    ...(plan && { ...plan, periodStart: fromAt, periodEnd: toAt, dueAt: noticeDueAt(toAt) }),
    ...(kind === 'renewal' && fromAt !== row.periodEnd && { anchorAt: fromAt }),
    ...(plan &&
      kind === 'upgrade' && {
        ...{ assignedAt: fromAt, anchorAt: fromAt, nextFrequency: plan.frequency, isCancelled: 0 },
        ...noAgreement,
      }),
  };
}

export const auditedPlan = (row: SubscriptionRow) => ({
  plan: planName(row.planId),
  paidUntil: row.periodEnd === null ? null : isoDay(row.periodEnd),
});

/** The one place where an invoice becomes paid, and where the customer gets what it was for. */
export async function settle(
  context: WriteContext,
  invoice: StoredInvoice,
  payment: Payment,
): Promise<void> {
  const { invoiceId, quote } = invoice;
  await context.db
    .insertInto('invoiceEndings')
    .values({ invoiceId, state: 'paid', endedAt: context.now, ...payment })
    .execute();
  // Any other was priced against the subscription as it stood.
  await voidInvoices(context, await unpaidInvoices(context));

  const before = await findSubscription(context);
  const columns = columnsAfter(before, quote);
  await updateSubscription(context, columns);

  const figures = figuresOf(invoice);
  const { paymentType, reference, card } = payment;
  const changes = changesBetween(auditedPlan(before), auditedPlan({ ...before, ...columns }));
  context.audit({
    event: 'invoicePaid',
    subject: subjectOfInvoice(invoice),
    detail: {
      total: figures.total,
      paidBy: paymentType?.toString(),
      paymentCard: card ?? undefined,
      reference: reference ?? undefined,
    },
    ...(quote.kind === 'renewal' && { changes }),
  });
  if (quote.kind === 'upgrade') context.audit({ event: 'planChanged', changes });
  if (quote.kind === 'addOn')
    for (const { name, units } of quote.addOns)
      context.audit({ event: 'addOnBought', detail: { addOn: name, units } });
  await tellPayers(context, 'paid', figures);
}

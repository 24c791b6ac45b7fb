// What the seller does in a customer's books. The customer's own log names who did it.
import { paymentStatuses, paymentTypes, seller } from '#contract/hosting/billing';
import {
  invalidFields,
  message,
  refusal,
  type OutputOf,
  type ParsedInputOf,
} from '#contract/platform/core';
import {
  isoDay,
  monthsIn,
  planName,
  startOfDay,
  unusedPart,
  type PlanId,
} from '#contract/platform/plans';
import {
  asHostStaff,
  findCompanyId,
  readCompany,
  runsInstallation,
  subjectOfCompany,
} from '#service/platform/companies';
import {
  changesBetween,
  handle,
  handleInParts,
  type Caller,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { noticeDueAt, updateSubscription, type SubscriptionRow } from '#service/platform/plans';
import { findSubscription, paidOf } from './account.ts';
import { abandonCharge, pendingCharge, recordOutcome } from './charges.ts';
import {
  figuresOf,
  findInvoice,
  refuseIfUnconfirmed,
  subjectOfInvoice,
  unpaidInvoices,
  voidInvoices,
  type StoredInvoice,
} from './invoices.ts';
import { auditedPlan, settle } from './settle.ts';
import { presentSubscription } from './subscription.ts';

export async function demandSeller(context: ReadContext): Promise<void> {
  if (!(await runsInstallation(context))) throw refusal('forbidden');
}

export const customerNamed = (context: ReadContext, hostName: string): Promise<string> =>
  findCompanyId(context, hostName);

type Target = { company: string } | { invoiceId: string };

async function callerAt(context: ReadContext, target: Target): Promise<Caller> {
  await demandSeller(context);
  const companyId =
    'company' in target
      ? await customerNamed(context, target.company)
      : (await findInvoice(context, target.invoiceId, null)).companyId;
  return asHostStaff(context, companyId);
}

async function auditedTarget(
  inside: ReadContext,
  target: { invoiceId: string } | { subscriptionId: PlanId; expiryDate: string | null },
): Promise<Record<string, string | undefined>> {
  if ('subscriptionId' in target)
    return { plan: planName(target.subscriptionId), paidUntil: target.expiryDate ?? undefined };
  const { number: invoice, total } = figuresOf(await findInvoice(inside, target.invoiceId));
  return { invoice, total };
}

/** Works under the customer's write lock, and notes it in the seller's log too. */
function handleAt<Declared extends (typeof seller)['assign' | 'recordPayment' | 'dropCharge']>(
  operation: Declared,
  run: (inside: WriteContext, input: ParsedInputOf<Declared>) => Promise<OutputOf<Declared>>,
): Handler {
  return handle<Declared>(operation, async (input, context: WriteContext) =>
    context.within(await callerAt(context, input), async (inside) => {
      const subject = subjectOfCompany({
        ...(await readCompany(inside)),
        companyId: inside.companyId,
      });
      const detail = { change: operation.audit, ...(await auditedTarget(inside, input)) };
      context.audit({ event: 'customerBilled', subject, detail });
      return run(inside, input);
    }),
  );
}

const auditedTerms = (row: SubscriptionRow) => ({
  ...auditedPlan(row),
  ...{
    renews: !row.isCancelled,
    monthsBilled: monthsIn(row.nextFrequency),
    agreedCents: row.agreedCost,
  },
  ...{ usersMax: row.agreedUsersMax, adminMax: row.agreedAdminMax },
});

async function assign(context: WriteContext, input: ParsedInputOf<typeof seller.assign>) {
  const before = await findSubscription(context);
  const today = startOfDay(before.localNow);
  const periodEnd = input.expiryDate === null ? null : Date.parse(input.expiryDate);
  const isMoved = periodEnd !== before.periodEnd;
  if (isMoved && input.expiryDate && input.expiryDate <= isoDay(today))
    throw invalidFields({ expiryDate: message('fields', 'expiryAfterToday') });

  const columns: Partial<SubscriptionRow> = {
    ...{ planId: input.subscriptionId, nextFrequency: input.paymentFrequency, periodEnd },
    ...{ agreedCost: input.cost, agreedUsersMax: input.usersMax, agreedAdminMax: input.adminMax },
    ...{ isCancelled: Number(!input.renews), hasAgreedEnd: Number(!input.renews) },
    dueAt: periodEnd && noticeDueAt(periodEnd),
    ...(isMoved && {
      ...{ anchorAt: periodEnd ?? today, periodStart: today },
      // Or days that were used, or given, would come back as credit at an upgrade.
      paidCents: unusedPart(before.paidCents, paidOf(before), today),
    }),
    ...(input.subscriptionId !== before.planId && {
      ...{ assignedAt: today, periodStart: today, frequency: input.paymentFrequency },
      // Nothing was paid for this plan, so none of it can be credited.
      paidCents: 0,
    }),
  };
  await voidInvoices(context, await unpaidInvoices(context));
  await updateSubscription(context, columns);
  const changes = changesBetween(auditedTerms(before), auditedTerms({ ...before, ...columns }));
  context.audit({ changes });
  return presentSubscription(context);
}

async function findCharge(context: ReadContext, invoice: StoredInvoice) {
  const charge = await pendingCharge(context, invoice.invoiceId);
  if (!charge) throw refusal('noChargeWaiting', figuresOf(invoice));
  return charge;
}

async function recordPayment(
  context: WriteContext,
  {
    invoiceId,
    paymentType,
    amountRecieved,
    transactionId,
  }: ParsedInputOf<typeof seller.recordPayment>,
) {
  const invoice = await findInvoice(context, invoiceId);
  const figures = figuresOf(invoice);
  if (invoice.paymentStatus === paymentStatuses.paid) throw refusal('invoicePaid', figures);
  if (invoice.paymentStatus === paymentStatuses.void) throw refusal('invoiceVoid', figures);
  if (amountRecieved !== invoice.totalAmount)
    throw refusal('amountDiffers', figures, 'amountRecieved');

  if (paymentType === paymentTypes.creditCard) {
    const outcome = { state: 'approved', transactionId, cardLabel: null, card: null } as const;
    await recordOutcome(context, await findCharge(context, invoice), outcome);
  } else {
    refuseIfUnconfirmed(await unpaidInvoices(context));
    await settle(context, invoice, { paymentType, reference: transactionId || null, card: null });
  }
  return findInvoice(context, invoiceId);
}

async function dropCharge(context: WriteContext, { invoiceId }: { invoiceId: string }) {
  const invoice = await findInvoice(context, invoiceId);
  await abandonCharge(context, await findCharge(context, invoice));
  context.audit({
    subject: subjectOfInvoice(invoice),
    detail: { total: figuresOf(invoice).total },
  });
  return findInvoice(context, invoiceId);
}

export const customerHandlers: Handler[] = [
  handleInParts(seller.subscription, async (target, { runtime, caller }) =>
    presentSubscription(runtime.read(await callerAt(runtime.read(caller), target))),
  ),
  handleAt(seller.assign, assign),
  handleAt(seller.recordPayment, recordPayment),
  handleAt(seller.dropCharge, dropCharge),
];

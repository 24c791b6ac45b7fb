// What the seller does in a customer's books. The customer's own log names who did it.
import { paymentStatuses, paymentTypes, seller } from '../../contract/billing/index.ts';
import {
  invalidFields,
  message,
  refusal,
  type AuditEvent,
  type ParsedInputOf,
} from '../../contract/core/index.ts';
import { isoDay, startOfDay } from '../../contract/plans/index.ts';
import { findCompanyId, readCompany } from '../companies/index.ts';
import {
  changesBetween,
  handleInParts,
  type Caller,
  type Commit,
  type Handler,
  type ReadContext,
  type Runtime,
  type WriteContext,
} from '../core/index.ts';
import { noticeDueAt, updateSubscription, type SubscriptionRow } from '../plans/index.ts';
import { findSubscription } from './account.ts';
import { pendingCharge, recordOutcome } from './charges.ts';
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

/** The command can give a key of any role to any company, so the permission alone is not enough. */
export async function demandSeller(context: ReadContext): Promise<string> {
  const { runsInstallation, name } = await readCompany(context);
  if (!runsInstallation) throw refusal('forbidden');
  return name;
}

export const customerNamed = (context: ReadContext, hostName: string): Promise<string> =>
  findCompanyId(context.installation, hostName);

interface SellersCall {
  runtime: Runtime;
  caller: Caller;
}

type Target = { company: string } | { invoiceId: string };

async function callerAt({ runtime, caller }: SellersCall, target: Target): Promise<Caller> {
  const context = runtime.read(caller);
  const company = await demandSeller(context);
  const companyId =
    'company' in target
      ? await customerNamed(context, target.company)
      : (await findInvoice(context, target.invoiceId, null)).companyId;
  const name = message('invoiceLines', 'visitor', { name: caller.actor.name, company });
  return { ...caller, companyId, actor: { ...caller.actor, name } };
}

async function writeAt<Value extends { companyName: string }>(
  call: SellersCall,
  target: Target,
  event: AuditEvent,
  commit: Commit<Value>,
): Promise<Value> {
  const { runtime, caller } = call;
  const visiting = await callerAt(call, target);
  const value = await runtime.write(visiting, event, commit);
  const subject = { id: visiting.companyId, name: value.companyName };
  await runtime.record(caller, { event: 'customerBilled', subject, detail: { change: event } });
  return value;
}

const auditedTerms = (row: SubscriptionRow) => ({
  ...auditedPlan(row),
  ...{ renews: !row.isCancelled, agreedCents: row.agreedCost },
  ...{ usersMax: row.agreedUsersMax, adminMax: row.agreedAdminMax },
});

async function assign(context: WriteContext, input: ParsedInputOf<typeof seller.assign>) {
  const before = await findSubscription(context);
  const today = startOfDay(context.now);
  const periodEnd = input.expiryDate === null ? null : Date.parse(input.expiryDate);
  const isMoved = periodEnd !== before.periodEnd;
  if (isMoved && input.expiryDate && input.expiryDate <= isoDay(today))
    throw invalidFields({ expiryDate: message('fields', 'expiryAfterToday') });

  const columns: Partial<SubscriptionRow> = {
    ...{ planId: input.subscriptionId, nextFrequency: input.paymentFrequency, periodEnd },
    ...{ agreedCost: input.cost, agreedUsersMax: input.usersMax, agreedAdminMax: input.adminMax },
    isCancelled: Number(!input.renews),
    dueAt: periodEnd && noticeDueAt(periodEnd),
    ...(isMoved && { anchorAt: periodEnd ?? today }),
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

export const customerHandlers: Handler[] = [
  handleInParts(seller.subscription, async (target, call) =>
    presentSubscription(call.runtime.read(await callerAt(call, target))),
  ),
  handleInParts(seller.assign, (input, call) =>
    writeAt(call, input, 'planChanged', (context) => assign(context, input)),
  ),
  handleInParts(seller.recordPayment, (input, call) =>
    writeAt(call, input, 'invoicePaid', (context) => recordPayment(context, input)),
  ),
  handleInParts(seller.dropCharge, ({ invoiceId }, call) =>
    writeAt(call, { invoiceId }, 'chargeDropped', async (context) => {
      const invoice = await findInvoice(context, invoiceId);
      const outcome = { state: 'declined', note: message('gatewayFaults', 'dropped') } as const;
      await recordOutcome(context, await findCharge(context, invoice), outcome);
      context.audit({ subject: subjectOfInvoice(invoice) });
      return findInvoice(context, invoiceId);
    }),
  ),
];

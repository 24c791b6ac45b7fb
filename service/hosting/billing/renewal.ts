import { formatDay, priceRenewal } from '#contract/hosting/billing';
import { isRefusal } from '#contract/platform/core';
import {
  daysAfter,
  graceDays,
  isoDay,
  isPastItsEnd,
  planName,
  renewalNoticeDays,
} from '#contract/platform/plans';
import { startJob, type JobKind, type WriteContext } from '#service/platform/core';
import { readPriceList, stateOf, updateSubscription } from '#service/platform/plans';
import { accountOf, findSubscription, willRenew } from './account.ts';
import { beginCharge, pendingCharge, recordOutcome, sendCharge } from './charges.ts';
import { figuresOf, issueInvoice, subjectOfInvoice, unpaidInvoices } from './invoices.ts';
import { tellPayers } from './notices.ts';

/** Counted from the period's end. The first is only a notice, and the last is the end of grace. */
const visitDays = [-renewalNoticeDays, 0, 1, 3, 7, graceDays];

const unpaidRenewal = async (context: WriteContext) =>
  (await unpaidInvoices(context)).find(({ quote }) => quote.kind === 'renewal');

/** Issues the invoice if it is time, and begins to charge the default card. Gives the invoice's id. */
async function beginRenewal(context: WriteContext): Promise<string | null> {
  const row = await findSubscription(context);
  if (!willRenew(row) || !isPastItsEnd(stateOf(row))) return null;
  const [list, account] = [await readPriceList(context), await accountOf(context, row)];
  const quote = priceRenewal(list, account, { frequency: row.nextFrequency, now: row.localNow });
  const invoice = (await unpaidRenewal(context)) ?? (await issueInvoice(context, quote));
  await beginCharge(context, invoice, {}).catch((error: unknown) => {
    if (!isRefusal(error, 'noGateway', 'noCard', 'paymentUnconfirmed')) throw error;
  });
  return invoice.invoiceId;
}

async function sayHowItStands(context: WriteContext): Promise<void> {
  const row = await findSubscription(context);
  if (row.periodEnd === null || row.localNow < daysAfter(row.periodEnd, -renewalNoticeDays)) return;
  const state = stateOf(row);
  const invoice = await unpaidRenewal(context);
  const endsAt = daysAfter(row.periodEnd, state === 'grace' ? graceDays : 0);
  const plan = planName(row.planId);
  const details = { plan, date: formatDay(isoDay(endsAt)), ...(invoice && figuresOf(invoice)) };
  const entry = {
    subject: invoice && subjectOfInvoice(invoice),
    detail: { plan, paidUntil: isoDay(row.periodEnd) },
  };

  if (state === 'expired') {
    context.audit({ event: 'planExpired', ...entry });
    await tellPayers(context, 'expired', details);
  } else if (state === 'grace') {
    context.audit({ event: 'planOverdue', ...entry });
    await tellPayers(context, invoice ? 'unpaid' : 'ended', details);
  } else {
    context.audit({ event: 'planEndsSoon', ...entry });
    const notice = state === 'trial' ? 'trialEnds' : willRenew(row) ? 'renews' : 'ends';
    await tellPayers(context, notice, details);
  }
}

export const renewalJob: JobKind<null, { invoiceId: string | null; isDone?: true }> = {
  name: 'billing.renewal',
  permission: 'billing.manage',
  async run(job) {
    let { report } = job;
    if (report?.isDone) return;
    if (!report)
      await job.step(async (context) => {
        report = { invoiceId: await beginRenewal(context) };
        return { report };
      });
    const invoiceId = report?.invoiceId ?? null;

    const charge = invoiceId && (await pendingCharge(job.read(), invoiceId));
    const outcome = charge && (await sendCharge(job.read(), charge));
    await job.step(async (context) => {
      if (charge && outcome) await recordOutcome(context, charge, outcome);
      await sayHowItStands(context);
      return { report: { invoiceId, isDone: true } };
    });
  },
};

/** The next visit is booked with the job, so that of several instances only one starts it. */
export async function startRenewalIfDue(context: WriteContext): Promise<void> {
  const { dueAt, periodEnd, localNow } = await findSubscription(context);
  if (dueAt === null || periodEnd === null || dueAt > localNow) return;
  const visits = visitDays.map((count) => daysAfter(periodEnd, count));
  await updateSubscription(context, { dueAt: visits.find((at) => at > localNow) ?? null });
  await startJob(context, renewalJob, null);
}

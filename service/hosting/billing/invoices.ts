// An invoice is written once. How it ended, and the charges for it, are rows of their own.
import { sql } from 'kysely';
import { randomUUID } from 'node:crypto';
import {
  formatDollars,
  formatInvoiceNumber,
  paymentStatuses,
  type Invoice,
  type PaymentType,
  type Quote,
  type QuoteView,
} from '#contract/hosting/billing';
import { message, refusal } from '#contract/platform/core';
import { daysAfter, isoDay } from '#contract/platform/plans';
import { readTimeZone } from '#service/platform/companies';
import {
  countOf,
  dayIn,
  rowsOnPage,
  startOfDayIn,
  wallTimeIn,
  type ReadContext,
  type Subject,
  type WriteContext,
} from '#service/platform/core';
import { customerOf, readAddress } from './account.ts';
import { readGateway, readSellerDetails, takeInvoiceNumber } from './seller.ts';

type Content = Pick<Invoice, 'hostName' | 'companyName' | 'billTo' | 'seller' | 'isTestMode'> & {
  quote: Quote;
  /** That of its dates. One with none is in UTC. */
  timeZone?: string;
};

declare module '#service/platform/core' {
  interface CompanyTables {
    /** `content` is JSON. One that is unpaid at `lapsesAt` is void from then on. */
    invoices: { id: string; number: number; issuedAt: number; lapsesAt: number; content: string };
    invoiceEndings: {
      invoiceId: string;
      state: 'paid' | 'void';
      endedAt: number;
      paymentType: PaymentType | null;
      reference: string | null;
      card: string | null;
    };
  }
}

export type StoredInvoice = Invoice & { quote: Quote; companyId: string };

export interface InvoiceFilter {
  /** Null for every company's, which only the seller may ask for. */
  companyId: string | null;
  invoiceId?: string;
  paymentStatus?: Invoice['paymentStatus'] | undefined;
}

const status = (name: keyof typeof paymentStatuses) =>
  sql.lit<Invoice['paymentStatus']>(paymentStatuses[name]);

function matching({ installation, now }: ReadContext, filter: InvoiceFilter) {
  const { companyId, invoiceId = '', paymentStatus } = filter;
  const all = installation
    .selectFrom('invoices')
    .leftJoin('invoiceEndings as ending', 'ending.invoiceId', 'invoices.id')
    .leftJoin('charges as waiting', (join) =>
      join.onRef('waiting.invoiceId', '=', 'invoices.id').on('waiting.state', '=', 'pending'),
    )
    .selectAll('invoices')
    .select(['endedAt', 'paymentType', 'reference', 'card', 'waiting.nonce'])
    .select((row) => [
      row
        .case()
        .when('ending.state', '=', 'paid')
        .then(status('paid'))
        .when('ending.state', '=', 'void')
        .then(status('void'))
        .when(row('lapsesAt', '>', now).or('waiting.nonce', 'is not', null))
        .then(status('unpaid'))
        .else(status('void'))
        .end()
        .as('paymentStatus'),
      row
        .selectFrom('charges')
        .select('note')
        .whereRef('charges.invoiceId', '=', 'invoices.id')
        .orderBy('charges.attempt', 'desc')
        .limit(1)
        .as('chargeNote'),
    ])
    .$if(companyId !== null, (query) => query.where('invoices.companyId', '=', companyId))
    .$if(invoiceId !== '', (query) => query.where('invoices.id', '=', invoiceId));
  const found = installation.selectFrom(all.as('found'));
  return paymentStatus === undefined ? found : found.where('paymentStatus', '=', paymentStatus);
}

export const presentQuote = ({ fromAt, toAt, lines, totalCents }: Quote): QuoteView => ({
  fromDate: isoDay(fromAt),
  toDate: isoDay(toAt),
  rows: lines,
  totalAmount: totalCents,
});

export function countInvoices(context: ReadContext, filter: InvoiceFilter): Promise<number> {
  return countOf(matching(context, filter));
}

export async function readInvoices(
  context: ReadContext,
  filter: InvoiceFilter,
  paging?: { page: number; pageSize: number },
): Promise<StoredInvoice[]> {
  const query = matching(context, filter).selectAll().orderBy('number', 'desc');
  return (await (paging ? rowsOnPage(query, paging) : query.execute())).map((row) => {
    const content = JSON.parse(row.content) as Content;
    const { companyId, paymentStatus, chargeNote, paymentType, card } = row;
    const dayOf = (time: number): string => dayIn(content.timeZone ?? 'UTC', time);
    const paidDate = paymentStatus === paymentStatuses.paid && dayOf(row.endedAt ?? 0);
    return {
      ...content,
      ...presentQuote(content.quote),
      ...{ companyId, paymentStatus, isUnconfirmed: row.nonce !== null },
      ...{ invoiceId: row.id, invoiceNumber: row.number, invoiceDate: dayOf(row.issuedAt) },
      invoiceType: content.quote.kind === 'addOn' ? 'AddOn' : 'Subscription',
      chargeNote: paidDate ? null : chargeNote,
      payment: paidDate ? { paidDate, paymentType, card, transactionId: row.reference } : null,
    };
  });
}

export async function findInvoice(
  context: ReadContext,
  invoiceId: string,
  companyId: string | null = context.companyId,
): Promise<StoredInvoice> {
  const [invoice] = await readInvoices(context, { companyId, invoiceId });
  if (!invoice) throw refusal('invoiceNotFound');
  context.concerns(subjectOfInvoice(invoice));
  return invoice;
}

export function unpaidInvoices(context: ReadContext): Promise<StoredInvoice[]> {
  const { companyId } = context;
  return readInvoices(context, { companyId, paymentStatus: paymentStatuses.unpaid });
}

/** For messages and the log. */
export const figuresOf = ({ invoiceNumber, totalAmount }: Invoice) => ({
  number: formatInvoiceNumber(invoiceNumber),
  total: formatDollars(totalAmount),
});

export const subjectOfInvoice = (invoice: Invoice): Subject => ({
  id: invoice.invoiceId,
  name: message('invoiceLines', 'invoice', figuresOf(invoice)),
});

/** While a card may have been charged, nothing else may be ordered, paid or made void. */
export function refuseIfUnconfirmed(invoices: Invoice[]): void {
  const waiting = invoices.find(({ isUnconfirmed }) => isUnconfirmed);
  if (waiting) throw refusal('paymentUnconfirmed', figuresOf(waiting));
}

export async function voidInvoices(context: WriteContext, invoices: Invoice[]): Promise<void> {
  refuseIfUnconfirmed(invoices);
  for (const invoice of invoices) {
    const ending = { invoiceId: invoice.invoiceId, state: 'void', endedAt: context.now } as const;
    await context.db.insertInto('invoiceEndings').values(ending).execute();
    context.audit({ event: 'invoiceVoided', subject: subjectOfInvoice(invoice) });
  }
}

export async function issueInvoice(context: WriteContext, quote: Quote): Promise<StoredInvoice> {
  const { db, now } = context;
  const [gateway, customer] = [await readGateway(context), await customerOf(context)];
  const { name, address, paymentInstructions } = await readSellerDetails(context);
  const timeZone = await readTimeZone(context);
  const content: Content = {
    ...{ quote, timeZone, hostName: customer.hostName, companyName: customer.name },
    billTo: await readAddress(context),
    seller: { name, address, paymentInstructions },
    isTestMode: gateway?.isTestMode ?? false,
  };
  // An order's days start when it is placed. With a card there is no reason to lose any by waiting.
  const isPaidAtOnce = gateway && quote.kind !== 'renewal';
  const lapsesOn = Math.min(
    quote.toAt,
    isPaidAtOnce ? daysAfter(wallTimeIn(timeZone, now), 2) : Infinity,
  );
  const lapsesAt = startOfDayIn(timeZone, isoDay(lapsesOn));
  const [id, number] = [randomUUID(), await takeInvoiceNumber(context)];
  await db
    .insertInto('invoices')
    .values({ id, number, issuedAt: now, lapsesAt, content: JSON.stringify(content) })
    .execute();

  const invoice = await findInvoice(context, id);
  const detail = { total: figuresOf(invoice).total };
  context.audit({ event: 'invoiceIssued', subject: subjectOfInvoice(invoice), detail });
  return invoice;
}

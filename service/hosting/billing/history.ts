import {
  billing,
  decimalOf,
  formatInvoiceNumber,
  seller,
  type Invoice,
} from '#contract/hosting/billing';
import { message } from '#contract/platform/core';
import { runsInstallation } from '#service/platform/companies';
import { handle, type Handler, type ReadContext } from '#service/platform/core';
import { shortExportable, type Columns, type Exportable } from '#service/platform/exports';
import { customerNamed, demandSeller } from './customers.ts';
import {
  countInvoices,
  findInvoice,
  readInvoices,
  subjectOfInvoice,
  type InvoiceFilter,
} from './invoices.ts';

async function sellersFilter(
  context: ReadContext,
  {
    company,
    paymentStatus,
  }: Pick<InvoiceFilter, 'paymentStatus'> & { company?: string | undefined },
): Promise<InvoiceFilter> {
  await demandSeller(context);
  return { companyId: company ? await customerNamed(context, company) : null, paymentStatus };
}

const pageOfInvoices = async (
  context: ReadContext,
  filter: InvoiceFilter,
  paging: { page: number; pageSize: number },
) => ({
  rows: await readInvoices(context, filter, paging),
  total: await countInvoices(context, filter),
});

export const historyHandlers: Handler[] = [
  handle(billing.invoices, (paging, context) =>
    pageOfInvoices(context, { companyId: context.companyId }, paging),
  ),
  handle(seller.invoices, async (input, context) =>
    pageOfInvoices(context, await sellersFilter(context, input), input),
  ),
  handle(billing.invoice, ({ invoiceId }, context) => findInvoice(context, invoiceId)),
  handle(billing.noteDownload, async ({ invoiceId }, context) => {
    const isSeller = await runsInstallation(context);
    const invoice = await findInvoice(context, invoiceId, isSeller ? null : context.companyId);
    context.audit({ subject: subjectOfInvoice(invoice) });
  }),
];

const columns: Columns<Invoice> = {
  Invoice: ({ invoiceNumber }) => formatInvoiceNumber(invoiceNumber),
  Date: ({ invoiceDate }) => invoiceDate,
  Company: ({ companyName }) => companyName,
  'Host name': ({ hostName }) => hostName,
  For: ({ rows }) => rows[0]?.itemName ?? '',
  From: ({ fromDate }) => fromDate,
  To: ({ toDate }) => toDate,
  'Total (USD)': ({ totalAmount }) => Number(decimalOf(totalAmount)),
  Status: ({ paymentStatus }) => message('paymentStatuses', `${paymentStatus}`),
  Paid: ({ payment }) => payment?.paidDate ?? null,
  'Paid by': ({ payment }) => payment && message('paymentTypes', `${payment.paymentType ?? 0}`),
  Reference: ({ payment }) => payment?.transactionId ?? null,
  'Test mode': ({ isTestMode }) => (isTestMode ? 'yes' : 'no'),
};

export const billingExports: Exportable[] = [
  shortExportable(
    billing.invoices,
    'invoices',
    (context) => readInvoices(context, { companyId: context.companyId }),
    columns,
  ),
  shortExportable(
    seller.invoices,
    'invoices',
    async (context, filter) => readInvoices(context, await sellersFilter(context, filter)),
    columns,
  ),
];

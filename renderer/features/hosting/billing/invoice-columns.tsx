import {
  formatDay,
  formatDollars,
  formatInvoiceNumber,
  type Invoice,
} from '#contract/hosting/billing';
import { t } from '#renderer/core';
import { TwoLines, type TableColumn } from '#renderer/ui';
import { InvoiceStatus, periodText } from './InvoiceDocument.tsx';

const charged = ({ rows }: Invoice): string =>
  rows.flatMap(({ unitPrice, itemName }) => (unitPrice === null ? [] : itemName)).join(', ');

export function invoiceColumns({ namesCustomer = false } = {}): TableColumn<Invoice>[] {
  const customer: TableColumn<Invoice> = {
    header: t('billing.invoice.customer'),
    cell: ({ companyName, hostName }) => <TwoLines note={hostName}>{companyName}</TwoLines>,
  };
  return [
    {
      header: t('billing.invoice.number'),
      noWrap: true,
      cell: ({ invoiceNumber, invoiceDate }) => (
        <TwoLines strong note={formatDay(invoiceDate)}>
          {formatInvoiceNumber(invoiceNumber)}
        </TwoLines>
      ),
    },
    ...(namesCustomer ? [customer] : []),
    {
      header: t('billing.invoice.item'),
      cell: (invoice) => <TwoLines note={periodText(invoice)}>{charged(invoice)}</TwoLines>,
    },
    {
      header: t('billing.invoice.total'),
      noWrap: true,
      cell: ({ totalAmount }) => formatDollars(totalAmount),
    },
    {
      header: t('billing.invoice.status'),
      noWrap: true,
      cell: (invoice) => <InvoiceStatus invoice={invoice} />,
    },
  ];
}

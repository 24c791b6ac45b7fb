import type { ReactNode } from 'react';
import {
  formatDay,
  formatDollars,
  formatInvoiceNumber,
  paymentStatuses,
  type BillingAddress,
  type Invoice,
  type InvoiceLine,
  type QuoteView,
} from '#contract/hosting/billing';
import { message } from '#contract/platform/core';
import { countryName, formatNumber, t } from '#renderer/core';
import { Columns, Details, Note, Pill, Stack, Text, TwoLines } from '#renderer/ui';
import styles from './Billing.module.css';

export const invoiceTitle = ({ invoiceNumber }: Invoice): string =>
  t('billing.invoice.title', { number: formatInvoiceNumber(invoiceNumber) });

export const periodText = ({ fromDate, toDate }: QuoteView): string =>
  t('billing.invoice.fromTo', { from: formatDay(fromDate), to: formatDay(toDate) });

const tones = { 0: 'caution', 1: 'good', 2: 'neutral' } as const;

const statusText = ({ paymentStatus, isUnconfirmed }: Invoice): string =>
  isUnconfirmed ? t('billing.invoice.unconfirmed') : message('paymentStatuses', `${paymentStatus}`);

export function InvoiceStatus({ invoice }: { invoice: Invoice }): ReactNode {
  return <Pill tone={tones[invoice.paymentStatus]}>{statusText(invoice)}</Pill>;
}

export function Address({ address }: { address: BillingAddress }): ReactNode {
  const { name, addressLine1, addressLine2, city, state, postCode, country } = address;
  const lines = [name, addressLine1, addressLine2, `${city}, ${state} ${postCode}`];
  return (
    <p className={styles.letter}>{[...lines, countryName(country)].filter(Boolean).join('\n')}</p>
  );
}

function lengthOf({ months, days }: InvoiceLine): string | null {
  const whole = months && t('billing.invoice.months', { count: months });
  if (!whole) return null;
  return days ? t('billing.invoice.someDays', { ...days, whole }) : whole;
}

export function Lines({ quote }: { quote: QuoteView }): ReactNode {
  return (
    <table className={styles.lines}>
      <thead>
        <tr>
          {(['item', 'unitPrice', 'quantity', 'amount'] as const).map((name) => (
            <th key={name}>{t(`billing.invoice.${name}`)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {quote.rows.map((line, index) => (
          <tr key={index}>
            <td>
              <TwoLines note={lengthOf(line)}>{line.itemName}</TwoLines>
            </td>
            <td>{line.unitPrice !== null && formatDollars(line.unitPrice)}</td>
            <td>{line.userCount !== null && formatNumber(line.userCount)}</td>
            <td>{formatDollars(line.totalPrice)}</td>
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row" colSpan={3}>
            {t('billing.invoice.total')}
          </th>
          <td>{formatDollars(quote.totalAmount)}</td>
        </tr>
      </tfoot>
    </table>
  );
}

function paymentText({
  paidDate,
  paymentType,
  card,
  transactionId,
}: NonNullable<Invoice['payment']>) {
  const way = card ?? message('paymentTypes', `${paymentType ?? 0}`);
  return [formatDay(paidDate), way, transactionId].filter(Boolean).join(' · ');
}

/** The same on the screen and on paper. */
export function InvoiceDocument({ invoice }: { invoice: Invoice }): ReactNode {
  const { seller, billTo, payment, paymentStatus } = invoice;
  const facts: [string, ReactNode][] = [
    [t('billing.invoice.date'), formatDay(invoice.invoiceDate)],
    [t('billing.invoice.period'), periodText(invoice)],
    [t('billing.invoice.status'), <strong key="status">{statusText(invoice)}</strong>],
  ];
  if (payment) facts.push([t('billing.invoice.payment'), paymentText(payment)]);
  else if (invoice.chargeNote && !invoice.isUnconfirmed)
    facts.push([
      t('billing.invoice.payment'),
      t('billing.invoice.denied', { reason: invoice.chargeNote }),
    ]);
  return (
    <Stack>
      {invoice.isTestMode && <Text strong>{t('billing.invoice.testMode')}</Text>}
      <Columns>
        <div>
          <Note>{t('billing.invoice.from')}</Note>
          <p className={styles.letter}>{`${seller.name}\n${seller.address}`}</p>
        </div>
        <div>
          <Note>{t('billing.invoice.to')}</Note>
          {billTo?.name !== invoice.companyName && <p>{invoice.companyName}</p>}
          {billTo && <Address address={billTo} />}
        </div>
      </Columns>
      <Details items={facts} />
      <Lines quote={invoice} />
      {paymentStatus === paymentStatuses.unpaid && seller.paymentInstructions && (
        <p className={styles.letter}>{seller.paymentInstructions}</p>
      )}
    </Stack>
  );
}

import { ReceiptText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  formatDollars,
  paymentStatus,
  paymentStatuses,
  paymentTypes,
  seller,
  type Invoice,
  type PaymentType,
} from '#contract/hosting/billing';
import { message } from '#contract/platform/core';
import { t, useRows, useWrite } from '#renderer/core';
import {
  Button,
  Columns,
  ConfirmDialog,
  CountFilter,
  DataTable,
  ExportMenu,
  FormDialog,
  notify,
  Row,
  SelectField,
  Text,
  TextField,
  useForm,
  useTableState,
  type Closable,
} from '#renderer/ui';
import { invoiceColumns } from '../invoice-columns.tsx';
import { InvoiceDialog } from '../InvoiceDialog.tsx';
import { invoiceTitle } from '../InvoiceDocument.tsx';
import { centsIn } from './amounts.ts';

const { creditCard, check, cash, offlineCard, pax } = paymentTypes;

function RecordDialog({ invoice, onClose }: Closable<{ invoice: Invoice }>): ReactNode {
  const write = useWrite();
  const { invoiceId, isUnconfirmed, companyName: company } = invoice;
  const types: [PaymentType, ...PaymentType[]] = isUnconfirmed
    ? [creditCard]
    : [check, cash, offlineCard, pax];
  const form = useForm({
    initial: { paymentType: types[0], amountRecieved: '', transactionId: '' },
    async submit({ paymentType, ...typed }) {
      const amountRecieved = centsIn(typed, 'amountRecieved');
      await write(seller.recordPayment, { ...typed, invoiceId, paymentType, amountRecieved });
      notify('good', t('billing.seller.recorded'));
      onClose();
    },
  });
  const figures = {
    invoice: invoiceTitle(invoice),
    company,
    total: formatDollars(invoice.totalAmount),
  };
  return (
    <FormDialog
      title={t('billing.seller.record')}
      form={form}
      action={t('billing.seller.record')}
      onClose={onClose}
    >
      <Text>
        {t(isUnconfirmed ? 'billing.seller.recordCardBody' : 'billing.seller.recordBody', figures)}
      </Text>
      <Columns>
        <SelectField
          label={t('billing.fields.paymentType')}
          options={types.map((value) => ({ value, label: message('paymentTypes', `${value}`) }))}
          {...form.field('paymentType')}
        />
        <TextField
          label={t('billing.fields.amountRecieved')}
          autoFocus
          {...form.field('amountRecieved')}
        />
      </Columns>
      <TextField
        label={t('billing.fields.transactionId')}
        hint={t('common.optional')}
        {...form.field('transactionId')}
      />
    </FormDialog>
  );
}

function Settling({ invoice }: { invoice: Invoice }): ReactNode {
  const write = useWrite();
  const [open, setOpen] = useState<'record' | 'drop' | null>(null);
  const { invoiceId, isUnconfirmed } = invoice;
  return (
    <>
      {isUnconfirmed && <Button onPress={() => setOpen('drop')}>{t('billing.seller.drop')}</Button>}
      <Button variant="primary" onPress={() => setOpen('record')}>
        {t('billing.seller.record')}
      </Button>
      {open === 'record' && <RecordDialog invoice={invoice} onClose={() => setOpen(null)} />}
      {open === 'drop' && (
        <ConfirmDialog
          title={t('billing.seller.dropTitle')}
          action={t('billing.seller.drop')}
          isDanger
          onClose={() => setOpen(null)}
          onConfirm={() => write(seller.dropCharge, { invoiceId })}
        >
          {t('billing.seller.dropBody')}
        </ConfirmDialog>
      )}
    </>
  );
}

/** Without a company, every customer's. */
export function CustomerInvoices({ company }: { company?: string }): ReactNode {
  const state = useTableState();
  const status = state.filter('status');
  const filter = { company, paymentStatus: paymentStatus.safeParse(Number(status || NaN)).data };
  // A customer's payment is news in their company alone.
  const query = useRows(seller.invoices, { ...filter, page: state.page }, { everyMs: 15_000 });
  const [openId, setOpenId] = useState<string | null>(null);
  const open = query.data?.rows.find(({ invoiceId }) => invoiceId === openId);
  const statuses = Object.values(paymentStatuses).map((value) => ({
    ...{ value: String(value), label: message('paymentStatuses', `${value}`) },
    count: undefined,
  }));
  return (
    <>
      <Row justify="between">
        <CountFilter
          label={t('billing.invoice.status')}
          value={status || 'all'}
          options={[
            { value: 'all', label: t('billing.seller.allInvoices'), count: undefined },
            ...statuses,
          ]}
          onChange={(value) => state.setFilter('status', value === 'all' ? '' : value)}
        />
        <ExportMenu list={seller.invoices} filter={filter} />
      </Row>
      <DataTable
        label={t('billing.seller.tabs.invoices')}
        query={query}
        columns={invoiceColumns({ namesCustomer: !company })}
        idOf={(invoice) => invoice.invoiceId}
        onOpen={({ invoiceId }) => setOpenId(invoiceId)}
        state={state}
        firstUse={{
          icon: ReceiptText,
          title: t('billing.invoice.none'),
          hint: t('billing.seller.noneHint'),
        }}
      />
      {open && (
        <InvoiceDialog invoice={open} onClose={() => setOpenId(null)}>
          {open.paymentStatus === paymentStatuses.unpaid && <Settling invoice={open} />}
        </InvoiceDialog>
      )}
    </>
  );
}

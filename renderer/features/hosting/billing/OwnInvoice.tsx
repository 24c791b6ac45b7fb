import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { billing, formatDollars, paymentStatuses, type Invoice } from '#contract/hosting/billing';
import { desktop } from '#contract/hosting/desktop';
import { message, paths } from '#contract/platform/core';
import { t, useCall, useMay, useOperation, useReload } from '#renderer/core';
import { Alert, Button, Dialog, Loaded, notify, notifyFailure, useForm } from '#renderer/ui';
import { CardDialog } from './checkout/CardDialog.tsx';
import { PayForm } from './checkout/PayForm.tsx';
import { InvoiceDialog } from './InvoiceDialog.tsx';
import { invoiceTitle } from './InvoiceDocument.tsx';
import { cardName } from './labels.ts';

interface OwnInvoiceProps {
  invoiceId: string;
  /** The subscription has expired. Once it is paid, the person signs in afresh. */
  confirmsIdentity: boolean;
  onClose: () => void;
}

function Payable({
  invoice,
  confirmsIdentity,
  onClose,
}: Omit<OwnInvoiceProps, 'invoiceId'> & { invoice: Invoice }): ReactNode {
  const [call, reload, navigate] = [useCall(), useReload(), useNavigate()];
  const [open, setOpen] = useState<'addCard' | 'otherCard' | null>(null);
  const gateway = useOperation(billing.checkout, {}).data?.gateway;
  const cards = useOperation(billing.cards, {}).data?.rows;
  const { invoiceId, paymentStatus, totalAmount } = invoice;
  const mayPay = useMay()(billing.pay) && paymentStatus === paymentStatuses.unpaid;
  const [card] = cards ?? [];

  const leave = (): void => {
    void navigate(paths.dashboard);
    if (confirmsIdentity) call(desktop.signOut, {}).catch(notifyFailure);
  };
  const payment = useForm({
    initial: {},
    async submit() {
      await call(billing.pay, { invoiceId }).finally(reload);
      notify('good', t('billing.pay.done'));
      leave();
    },
  });
  const isByCard = mayPay && gateway && cards;
  const otherWay = (
    <Button isSmall onPress={() => setOpen(card ? 'otherCard' : 'addCard')}>
      {t(card ? 'billing.pay.otherCard' : 'billing.cards.add')}
    </Button>
  );
  const lead = (
    <>
      {mayPay && confirmsIdentity && (
        <Alert tone="info">{t('billing.invoice.confirmsIdentity')}</Alert>
      )}
      {isByCard && (
        <Alert tone={card ? 'neutral' : 'caution'} action={otherWay}>
          {card
            ? t('billing.pay.withDefault', { name: cardName(card) })
            : message('errors', 'noCard')}
        </Alert>
      )}
      {payment.message && <Alert tone="bad">{payment.message}</Alert>}
    </>
  );

  return (
    <InvoiceDialog invoice={invoice} onClose={onClose} lead={lead}>
      {isByCard && card && (
        <Button
          variant="primary"
          isPending={payment.isPending}
          onPress={() => void payment.submit()}
        >
          {t('billing.pay.action.card', { total: formatDollars(totalAmount) })}
        </Button>
      )}
      {open === 'addCard' && (
        <CardDialog
          action={t('billing.pay.saveAndPay', { total: formatDollars(totalAmount) })}
          onAdded={() => void payment.submit()}
          onClose={() => setOpen(null)}
        />
      )}
      {open === 'otherCard' && (
        <Dialog title={invoiceTitle(invoice)} onClose={() => setOpen(null)} isWide>
          <PayForm
            total={totalAmount}
            issue={() => Promise.resolve(invoice)}
            onDone={leave}
            back={{ label: t('common.cancel'), run: () => setOpen(null) }}
          />
        </Dialog>
      )}
    </InvoiceDialog>
  );
}

export function OwnInvoice({ invoiceId, ...rest }: OwnInvoiceProps): ReactNode {
  const query = useOperation(billing.invoice, { invoiceId });
  if (query.data) return <Payable invoice={query.data} {...rest} />;
  return (
    query.error && (
      <Dialog title={t('billing.invoice.number')} onClose={rest.onClose}>
        <Loaded query={query}>{() => null}</Loaded>
      </Dialog>
    )
  );
}

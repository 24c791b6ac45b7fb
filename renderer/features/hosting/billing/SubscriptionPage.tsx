import { ReceiptText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useMatch, useNavigate, useSearchParams } from 'react-router-dom';
import { billing, formatDay, type Subscription } from '#contract/hosting/billing';
import { message, paths } from '#contract/platform/core';
import { graceDays, isPastItsEnd, planIds } from '#contract/platform/plans';
import { t, useMay, useOperation, useOperator, useRows, useWrite } from '#renderer/core';
import {
  Button,
  Card,
  ConfirmDialog,
  DataTable,
  ExportMenu,
  Loaded,
  notify,
  notifyFailure,
  Page,
  Split,
  Text,
  useTableState,
} from '#renderer/ui';
import { SavedCards } from './checkout/SavedCards.tsx';
import { HeldAddOns } from './HeldAddOns.tsx';
import { invoiceColumns } from './invoice-columns.tsx';
import { Address } from './InvoiceDocument.tsx';
import { NotBilled } from './NotBilled.tsx';
import { OwnInvoice } from './OwnInvoice.tsx';
import { PlanCard } from './PlanCard.tsx';

function Cancellation({ subscription }: { subscription: Subscription }): ReactNode {
  const write = useWrite();
  const [isAsking, setAsking] = useState(false);
  const { subscriptionId, subscriptionName: plan, expiryDate, isCancelled, state } = subscription;
  if (!expiryDate || subscriptionId === planIds.trial || state === 'expired') return null;
  if (isCancelled) {
    const resume = (): void =>
      void write(billing.resume, {}).then(
        () => notify('good', t('billing.cancel.resumed')),
        notifyFailure,
      );
    return (
      <Button isSmall onPress={resume}>
        {t('billing.cancel.resume')}
      </Button>
    );
  }
  return (
    <>
      <Button isSmall onPress={() => setAsking(true)}>
        {t('billing.cancel.action')}
      </Button>
      {isAsking && (
        <ConfirmDialog
          title={t('billing.cancel.title', { plan })}
          action={t('billing.cancel.confirm')}
          isDanger
          onClose={() => setAsking(false)}
          onConfirm={() => write(billing.cancel, {})}
        >
          {t('billing.cancel.body', { date: formatDay(expiryDate), days: graceDays })}
        </ConfirmDialog>
      )}
    </>
  );
}

function AddressCard(): ReactNode {
  const navigate = useNavigate();
  const edit = useMay()(billing.saveAddress) && (
    <Button isSmall onPress={() => void navigate(`${paths.upgrade}/True`)}>
      {t('common.edit')}
    </Button>
  );
  return (
    <Card title={t('billing.upgrade.steps.address')} actions={edit}>
      <Loaded query={useOperation(billing.address, {})}>
        {({ address }) =>
          address ? <Address address={address} /> : <Text muted>{t('billing.noAddress')}</Text>
        }
      </Loaded>
    </Card>
  );
}

function History({ subscription }: { subscription: Subscription }): ReactNode {
  const [state, navigate, [params]] = [useTableState(), useNavigate(), useSearchParams()];
  const query = useRows(billing.invoices, { page: state.page });
  const request = useMatch(`${paths.invoice}/:reqType?`);
  const newest = subscription.invoiceId ?? query.data?.rows[0]?.invoiceId;
  const invoiceId = request ? newest : params.get('invoice');
  const show = (id: string): void =>
    state.setFilters({ invoice: id, page: params.get('page') ?? '' });
  return (
    <Card
      title={t('billing.invoice.history')}
      actions={!!query.data?.total && <ExportMenu list={billing.invoices} filter={{}} isSmall />}
      isFlush
    >
      <DataTable
        isBare
        label={t('billing.invoice.history')}
        query={query}
        columns={invoiceColumns()}
        idOf={(invoice) => invoice.invoiceId}
        onOpen={(invoice) => show(invoice.invoiceId)}
        pager={state.numberedPager}
        firstUse={{ icon: ReceiptText, title: t('billing.invoice.none') }}
      />
      {invoiceId && (
        <OwnInvoice
          invoiceId={invoiceId}
          confirmsIdentity={request?.params.reqType?.toLowerCase() === 'reqconfirmidentity'}
          onClose={() => (request ? void navigate(paths.subscription) : show(''))}
        />
      )}
    </Card>
  );
}

export default function SubscriptionPage(): ReactNode {
  const { plan } = useOperator();
  const navigate = useNavigate();
  const mayChange = useMay()(billing.orderUpgrade);
  const query = useOperation(billing.subscription, plan && {});
  if (!plan) return <NotBilled />;
  const upgrade = (
    <Button
      variant={mayChange ? 'primary' : 'secondary'}
      onPress={() => void navigate(paths.upgrade)}
    >
      {t(mayChange && !isPastItsEnd(plan.state) ? 'billing.upgrade.action' : 'billing.upgrade.see')}
    </Button>
  );
  return (
    <Page title={message('menu', 'subscription')} summary={t('billing.summary')} actions={upgrade}>
      <Loaded query={query}>
        {(subscription) => (
          <Split
            main={
              <PlanCard
                subscription={subscription}
                actions={mayChange && <Cancellation subscription={subscription} />}
              />
            }
            side={
              <>
                <SavedCards />
                <HeldAddOns addOns={subscription.addOns} isOwn />
                <AddressCard />
              </>
            }
            below={<History subscription={subscription} />}
          />
        )}
      </Loaded>
    </Page>
  );
}

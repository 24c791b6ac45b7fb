import { useState, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { billing, formatDay, type Invoice, type QuoteView } from '#contract/hosting/billing';
import { paths, type InputOf } from '#contract/platform/core';
import {
  paymentFrequencies,
  planIds,
  planName,
  type PaymentFrequency,
  type PlanId,
  type PlanSummary,
} from '#contract/platform/plans';
import { t, useMay, useOperation, useOperator, useWrite } from '#renderer/core';
import { Button, Card, Loaded, notify, Page, Row, Split, Stack, Steps, Text } from '#renderer/ui';
import { Address, Lines, periodText } from '../InvoiceDocument.tsx';
import { NotBilled } from '../NotBilled.tsx';
import { OwnPlan } from '../OwnPlan.tsx';
import { AddressForm } from './AddressForm.tsx';
import { PayForm } from './PayForm.tsx';
import { PlanChoice } from './PlanChoice.tsx';
import { SavedCards } from './SavedCards.tsx';

const steps = ['plan', 'address', 'review', 'payment'] as const;

type Step = (typeof steps)[number];

/** An invoice that is to be paid offline stays open on the page that follows. */
export const pageAfter = ({ payment, invoiceId }: Invoice): string =>
  payment ? paths.subscription : `${paths.subscription}?invoice=${invoiceId}`;

function OrderSummary({ quote, endsAddOns }: { quote: QuoteView; endsAddOns: boolean }): ReactNode {
  return (
    <Stack gap={2}>
      <Lines quote={quote} />
      <Text muted>
        {t('billing.upgrade.terms', { period: periodText(quote), date: formatDay(quote.toDate) })}{' '}
        {endsAddOns && t('billing.upgrade.addOnsEnd')}
      </Text>
    </Stack>
  );
}

interface OrderProps {
  order: InputOf<typeof billing.quoteUpgrade>;
  step: 'review' | 'payment';
  goTo: (step: Step) => void;
}

function Order({ order, step, goTo }: OrderProps): ReactNode {
  const [write, navigate] = [useWrite(), useNavigate()];
  const query = useOperation(billing.quoteUpgrade, order, { isKept: false });
  const address = useOperation(billing.address, {}).data?.address;
  const held = useOperation(billing.purchasedAddOns, {}).data?.rows ?? [];
  const [addedCardId, setAddedCardId] = useState<string>();
  const endsAddOns = held.length > 0 && order.subscriptionId !== planIds.pro;
  const editAddress = (
    <Button isSmall onPress={() => goTo('address')}>
      {t('common.edit')}
    </Button>
  );

  const main = (quote: QuoteView): ReactNode => (
    <>
      <Card title={t('billing.upgrade.order')}>
        <Stack>
          <OrderSummary quote={quote} endsAddOns={endsAddOns} />
          {step === 'review' && (
            <Row justify="end">
              <Button onPress={() => goTo('plan')}>{t('common.back')}</Button>
              <Button variant="primary" autoFocus onPress={() => goTo('payment')}>
                {t('billing.upgrade.toPayment')}
              </Button>
            </Row>
          )}
        </Stack>
      </Card>
      {step === 'payment' && (
        <Card title={t('billing.upgrade.steps.payment')}>
          <PayForm
            key={addedCardId}
            cardId={addedCardId}
            total={quote.totalAmount}
            issue={() => write(billing.orderUpgrade, order)}
            onDone={(invoice) => void navigate(pageAfter(invoice))}
            back={{ label: t('common.back'), run: () => goTo('review') }}
          />
        </Card>
      )}
    </>
  );
  const side = (
    <>
      <Card title={t('billing.upgrade.steps.address')} actions={editAddress}>
        {address && <Address address={address} />}
      </Card>
      {step === 'payment' && <SavedCards onAdded={({ cardId }) => setAddedCardId(cardId)} />}
    </>
  );
  return (
    <Loaded query={query}>
      {(quote) => <Split main={main(quote)} side={side} below={null} />}
    </Loaded>
  );
}

function Wizard({ current }: { current: PlanSummary }): ReactNode {
  const mayBuy = useMay()(billing.orderUpgrade);
  const [step, goTo] = useState<Step>('plan');
  const [subscriptionId, setPlan] = useState<PlanId>(current.subscriptionId);
  const [paymentFrequency, setFrequency] = useState<PaymentFrequency>(paymentFrequencies.monthly);
  const address = useOperation(billing.address, {}).data?.address;
  const choose = (planId: PlanId): void => {
    setPlan(planId);
    goTo(address ? 'review' : 'address');
  };
  const place = steps.indexOf(step);

  return (
    <Page
      title={t('billing.upgrade.title')}
      summary={t('ownPlan.youAreIn', { plan: planName(current.subscriptionId) })}
    >
      <Steps
        steps={steps.map((name, index) => ({
          label: t(`billing.upgrade.steps.${name}`),
          state: index < place ? 'done' : index === place ? 'current' : 'due',
        }))}
      />
      {step === 'plan' && (
        <PlanChoice
          current={current}
          frequency={paymentFrequency}
          onFrequency={setFrequency}
          onChoose={mayBuy ? choose : undefined}
        />
      )}
      {step === 'address' && (
        <Card title={t('billing.upgrade.steps.address')}>
          <AddressForm
            action={t('common.continue')}
            back={{ label: t('common.back'), run: () => goTo('plan') }}
            onSaved={() => goTo('review')}
          />
        </Card>
      )}
      {(step === 'review' || step === 'payment') && (
        <Order order={{ subscriptionId, paymentFrequency }} step={step} goTo={goTo} />
      )}
    </Page>
  );
}

function AddressAlone(): ReactNode {
  const navigate = useNavigate();
  const leave = (): void => void navigate(paths.subscription);
  return (
    <Page title={t('billing.upgrade.steps.address')} isNarrow>
      <Card>
        <Loaded query={useOperation(billing.subscription, {}, { isKept: false })}>
          {({ renewalAmount, nextPaymentFrequency }) => (
            <AddressForm
              action={t('common.save')}
              back={{ label: t('common.cancel'), run: leave }}
              frequency={renewalAmount === null ? undefined : nextPaymentFrequency}
              onSaved={() => {
                notify('good', t('billing.addressSaved'));
                leave();
              }}
            />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}

function CardsAlone(): ReactNode {
  const navigate = useNavigate();
  const isOwing = useOperation(billing.subscription, {}).data?.invoiceId;
  const pay = (
    <Button variant="primary" onPress={() => void navigate(paths.invoice)}>
      {t('billing.payInvoice')}
    </Button>
  );
  return (
    <Page title={t('billing.upgrade.steps.payment')} actions={isOwing && pay} isNarrow>
      <SavedCards />
    </Page>
  );
}

export default function UpgradePage(): ReactNode {
  const { plan } = useOperator();
  const may = useMay();
  const addressEdit = useParams().addressEdit?.toLowerCase();
  if (!plan) return <NotBilled />;
  if (!may('billing.view')) return <OwnPlan plan={plan} />;
  if (addressEdit === 'true' && may(billing.saveAddress)) return <AddressAlone />;
  return addressEdit === 'false' ? <CardsAlone /> : <Wizard current={plan} />;
}

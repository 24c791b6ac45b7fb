import type { ReactNode } from 'react';
import {
  billing,
  cardProblems,
  formatDollars,
  sellerPages,
  typedCard,
  type Invoice,
  type SavedCard,
  type SellerDetails,
} from '#contract/hosting/billing';
import { desktop } from '#contract/hosting/desktop';
import { refusal, type OutputOf } from '#contract/platform/core';
import { t, useCall, useOperation, useReload } from '#renderer/core';
import {
  Alert,
  Button,
  Checkbox,
  Form,
  Loaded,
  notify,
  notifyFailure,
  RadioList,
  Row,
  Submit,
  Text,
  useForm,
} from '#renderer/ui';
import styles from '../Billing.module.css';
import { cardExpiry, cardName } from '../labels.ts';
import { blankCard, CardFields, TestMode } from './CardFields.tsx';

interface PayFormProps {
  /** What the person has been shown, in cents. No other amount is charged. */
  total: number;
  /** Issues the invoice, or gives the one that there is. */
  issue: () => Promise<Invoice>;
  /** The invoice is still unpaid where payment is offline. */
  onDone: (invoice: Invoice) => void;
  /** The card that starts out chosen, in place of the default one. */
  cardId?: string | undefined;
  back: { label: string; run: () => void };
}

const newCard = 'new';

function SellerLinks({ seller }: { seller: SellerDetails }): ReactNode {
  const call = useCall();
  return (
    <Row gap={0}>
      {sellerPages
        .filter((page) => seller[page])
        .map((page) => (
          <Button
            key={page}
            variant="quiet"
            isSmall
            onPress={() => void call(desktop.openSellerPage, { page }).catch(notifyFailure)}
          >
            {t(`billing.pay.${page}`)}
          </Button>
        ))}
    </Row>
  );
}

function Payment({
  total,
  issue,
  onDone,
  back,
  cardId,
  cards,
  checkout: { gateway, seller },
}: PayFormProps & { cards: SavedCard[]; checkout: OutputOf<typeof billing.checkout> }): ReactNode {
  const [call, reload] = [useCall(), useReload()];
  const way = total === 0 ? 'free' : gateway ? 'card' : 'offline';

  const form = useForm({
    initial: { ...blankCard, source: cardId ?? cards[0]?.cardId ?? newCard, savesCard: true },
    check: ({ source, savesCard: _, ...card }) =>
      way === 'card' && source === newCard ? cardProblems(typedCard.parse(card), Date.now()) : {},
    async submit({ source, savesCard, ...card }) {
      const issued = await issue();
      const { invoiceId, totalAmount } = issued;
      if (totalAmount !== total)
        throw refusal('priceChanged', { total: formatDollars(totalAmount) });
      if (way === 'offline') return onDone(issued);
      const paying =
        way === 'card' && source === newCard
          ? call(desktop.payWithCard, { invoiceId, card, savesCard })
          : call(billing.pay, { invoiceId, cardId: way === 'card' ? source : undefined });
      const paid = await paying.finally(reload);
      notify('good', t('billing.pay.done'));
      onDone(paid);
    },
  });

  // A card can be deleted beside this form, and only one that is in view may be charged.
  const isInView = [newCard, ...cards.map((card) => card.cardId)].includes(form.values.source);
  const saved = cards.map((card) => ({
    value: card.cardId,
    label: cardName(card),
    content: (
      <>
        <Text strong>{cardName(card)}</Text>
        <Text muted>{cardExpiry(card)}</Text>
      </>
    ),
  }));
  const actions = (
    <Row justify="between">
      <SellerLinks seller={seller} />
      <Row>
        <Button onPress={back.run}>{back.label}</Button>
        <Submit form={form} isDisabled={way === 'card' && !isInView}>
          {t(`billing.pay.action.${way}`, { total: formatDollars(total) })}
        </Submit>
      </Row>
    </Row>
  );

  return (
    <Form form={form} actions={actions}>
      {way === 'offline' && (
        <Alert tone="info">
          <p className={styles.letter}>
            {`${t('billing.pay.offline', { name: seller.name })}\n${seller.paymentInstructions}`}
          </p>
        </Alert>
      )}
      {way === 'card' && (
        <>
          <TestMode />
          <RadioList
            label={t('billing.pay.with')}
            options={[...saved, { value: newCard, label: t('billing.pay.newCard') }]}
            {...form.field('source')}
          />
          {form.values.source === newCard && (
            <>
              <CardFields form={form} />
              <Checkbox
                isSelected={form.values.savesCard}
                onChange={form.field('savesCard').onChange}
              >
                {t('billing.pay.savesCard')}
              </Checkbox>
            </>
          )}
        </>
      )}
    </Form>
  );
}

export function PayForm(props: PayFormProps): ReactNode {
  const [checkout, cards] = [useOperation(billing.checkout, {}), useOperation(billing.cards, {})];
  return (
    <Loaded query={checkout}>
      {(options) => (
        <Loaded query={cards}>
          {({ rows }) => <Payment {...props} checkout={options} cards={rows} />}
        </Loaded>
      )}
    </Loaded>
  );
}

import type { ReactNode } from 'react';
import {
  billing,
  brandOf,
  expiryYearsAhead,
  sandboxPath,
  testCards,
  type TypedCard,
} from '#contract/hosting/billing';
import { t, textOr, useOperation } from '#renderer/core';
import { Alert, SelectField, TextField, type FormHandle } from '#renderer/ui';
import styles from '../Billing.module.css';

export const blankCard: TypedCard = { cardNumber: '', expiryMonth: 0, expiryYear: 0, cvv: '' };

const counting = (first: number, length: number) =>
  Array.from({ length }, (_, index) => first + index).map((value) => ({
    value,
    label: String(value).padStart(2, '0'),
  }));

export function CardFields({ form }: { form: Pick<FormHandle<TypedCard>, 'field'> }): ReactNode {
  const brand = brandOf(form.field('cardNumber').value.trim());
  return (
    <>
      <TextField
        label={t('billing.cards.number')}
        inputMode="numeric"
        hint={brand ? textOr(`billing.brands.${brand}`, brand) : t('billing.cards.numberHint')}
        {...form.field('cardNumber')}
      />
      <div className={styles.fields}>
        <SelectField
          label={t('billing.cards.month')}
          placeholder="MM"
          options={counting(1, 12)}
          {...form.field('expiryMonth')}
        />
        <SelectField
          label={t('billing.cards.year')}
          placeholder="YYYY"
          options={counting(new Date().getFullYear(), expiryYearsAhead + 1)}
          {...form.field('expiryYear')}
        />
        <TextField
          label={t('billing.cards.cvv')}
          type="password"
          inputMode="numeric"
          {...form.field('cvv')}
        />
      </div>
    </>
  );
}

function testNumber(outcome: (typeof testCards)[number]['does']): string {
  const { number } = testCards.find(({ does }) => does === outcome) ?? testCards[0];
  // With spaces that do not break, so that each number stays on one line.
  return number.replace(/\d{4}(?=\d)/g, '$&\u00a0');
}

export function TestMode(): ReactNode {
  const gateway = useOperation(billing.checkout, {}).data?.gateway;
  if (!gateway?.isTestMode) return null;
  const numbers = {
    approve: testNumber('approve'),
    decline: testNumber('decline'),
    timeOut: testNumber('timeOut'),
  };
  return (
    <Alert tone="info">
      <strong>{t('billing.testMode')}</strong> {t('billing.testModeHint')}{' '}
      {gateway.url.endsWith(sandboxPath) && t('billing.testCards', numbers)}
    </Alert>
  );
}

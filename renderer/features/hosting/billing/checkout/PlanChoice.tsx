import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { billing, formatDollars, type Plan } from '#contract/hosting/billing';
import { message, refusal } from '#contract/platform/core';
import {
  isPastItsEnd,
  isSoldOnline,
  paymentFrequencies,
  planIds,
  trialDays,
  type PaymentFrequency,
  type PlanId,
  type PlanSummary,
} from '#contract/platform/plans';
import { t, useOperation } from '#renderer/core';
import { Button, Card, CountFilter, Loaded, Note, notify, Pill, Stack } from '#renderer/ui';
import styles from '../Billing.module.css';
import { frequencyOptions, limitText } from '../labels.ts';

interface PlanChoiceProps {
  current: PlanSummary;
  frequency: PaymentFrequency;
  onFrequency: (frequency: PaymentFrequency) => void;
  /** Undefined for someone who may only look. */
  onChoose: ((planId: PlanId) => void) | undefined;
}

function priceOf(plan: Plan, frequency: PaymentFrequency): [price: string, note: string] {
  if (plan.subscriptionId === planIds.trial)
    return [t('billing.plans.free'), t('billing.plans.trial', { days: trialDays })];
  if (plan.subscriptionId === planIds.enterprise)
    return [t('billing.plans.custom'), t('billing.plans.customNote')];
  const cost = frequency === paymentFrequencies.yearly ? plan.yearlyCost : plan.monthlyCost;
  return [formatDollars(cost), t(`billing.plans.each.${frequency}`)];
}

function Offer(props: PlanChoiceProps & { plan: Plan; salesContact: string }): ReactNode {
  const { plan, current, frequency, onChoose, salesContact } = props;
  const { subscriptionId: id, subscriptionName: name } = plan;
  const isCurrent = id === current.subscriptionId;
  const [price, note] = priceOf(plan, frequency);
  const included = [
    t('billing.plans.users', { limit: limitText(plan.usersMax) }),
    t('billing.plans.admins', { limit: limitText(plan.adminMax) }),
    t('billing.plans.always'),
    ...plan.features.map((feature) => message('planFeatures', feature)),
  ];
  const choose = (): void => {
    const isLower = id < current.subscriptionId;
    if (!isLower && isSoldOnline(id)) return onChoose?.(id);
    const refused = refusal(isLower ? 'planDowngrade' : 'planNeedsSales', { plan: name });
    notify('caution', `${refused.message} ${salesContact}`.trim());
  };

  return (
    <Card title={name} actions={isCurrent && <Pill tone="info">{t('billing.plans.current')}</Pill>}>
      <div className={styles.offer}>
        <Stack gap={0}>
          <span className={styles.price}>{price}</span>
          <Note>{note}</Note>
        </Stack>
        <ul>
          {included.map((item) => (
            <li key={item}>
              <Check size={14} aria-hidden />
              {item}
            </li>
          ))}
        </ul>
        {onChoose && id !== planIds.trial && (
          <Button isDisabled={isCurrent && !isPastItsEnd(current.state)} onPress={choose}>
            {isSoldOnline(id) ? t('billing.plans.choose', { name }) : t('billing.plans.contact')}
          </Button>
        )}
      </div>
    </Card>
  );
}

export function PlanChoice(props: PlanChoiceProps): ReactNode {
  return (
    <Loaded query={useOperation(billing.plans, {})}>
      {({ rows, salesContact }) => (
        <Stack>
          <CountFilter
            label={t('billing.plans.billed')}
            value={String(props.frequency)}
            options={frequencyOptions().map(({ value, label }) => ({
              ...{ value: String(value), label },
              count: undefined,
            }))}
            onChange={(value) => props.onFrequency(Number(value) as PaymentFrequency)}
          />
          <div className={styles.plans}>
            {rows.map((plan) => (
              <Offer key={plan.subscriptionId} {...props} plan={plan} salesContact={salesContact} />
            ))}
          </div>
        </Stack>
      )}
    </Loaded>
  );
}

import type { ReactNode } from 'react';
import { Label, Meter } from 'react-aria-components';
import { formatDay, formatDollars, type Subscription } from '#contract/hosting/billing';
import { message } from '#contract/platform/core';
import { isPastItsEnd, planIds, planStateName, unlimited } from '#contract/platform/plans';
import { formatNumber, t } from '#renderer/core';
import { Card, Columns, Details, Pill, Stack, Text } from '#renderer/ui';
import styles from './Billing.module.css';
import { limitText } from './labels.ts';

const tones = {
  trial: 'info',
  active: 'good',
  cancelling: 'caution',
  grace: 'caution',
  expired: 'bad',
  unlimited: 'neutral',
} as const;

function SeatMeter({
  label,
  taken,
  limit,
}: {
  label: string;
  taken: number;
  limit: number;
}): ReactNode {
  const valueLabel = t('billing.seatsTaken', {
    taken: formatNumber(taken),
    limit: limitText(limit).toLowerCase(),
  });
  const share = limit === unlimited ? 0 : Math.min(taken / Math.max(limit, 1), 1);
  return (
    <Meter className={styles.meter} value={share * 100} valueLabel={valueLabel}>
      <Label>{label}</Label>
      <Text muted>{valueLabel}</Text>
      <div>
        <div data-tone={share === 1 ? 'caution' : 'info'} style={{ width: `${share * 100}%` }} />
      </div>
    </Meter>
  );
}

function endOf({ state, expiryDate, renewalAmount }: Subscription): [string, string] {
  if (!expiryDate) return [t('billing.plan.ends'), t('billing.plan.never')];
  const date = formatDay(expiryDate);
  if (isPastItsEnd(state)) return [t('billing.plan.ended'), date];
  if (renewalAmount === null) return [t('billing.plan.ends'), date];
  return [
    t('billing.plan.renews'),
    t('billing.plan.renewal', { date, total: formatDollars(renewalAmount) }),
  ];
}

export function PlanCard({
  subscription,
  actions,
}: {
  subscription: Subscription;
  actions: ReactNode;
}): ReactNode {
  const { subscriptionId, subscriptionName: plan, state, cost, credit, features } = subscription;
  const price = t(`billing.plan.price.${subscription.nextPaymentFrequency}`, {
    price: formatDollars(cost),
  });
  const facts: ([string, ReactNode] | false)[] = [
    [
      t('billing.invoice.status'),
      <Pill key="state" tone={tones[state]}>
        {planStateName(state)}
      </Pill>,
    ],
    subscriptionId !== planIds.trial && cost > 0 && [t('billing.addOns.priceHeader'), price],
    [t('billing.plan.since'), formatDay(subscription.assignedDate)],
    endOf(subscription),
    credit > 0 && [t('billing.plan.credit'), formatDollars(credit)],
    [t('billing.plan.includes'), features.map((name) => message('planFeatures', name)).join(', ')],
  ];
  return (
    <Card title={t('billing.plan.title', { plan })} actions={actions}>
      <Stack gap={5}>
        <Details items={facts.filter((fact) => fact !== false)} />
        <Columns>
          <SeatMeter
            label={t('billing.fields.usersMax')}
            taken={subscription.usersCount}
            limit={subscription.usersMax}
          />
          <SeatMeter
            label={t('billing.fields.adminMax')}
            taken={subscription.adminCount}
            limit={subscription.adminMax}
          />
        </Columns>
      </Stack>
    </Card>
  );
}

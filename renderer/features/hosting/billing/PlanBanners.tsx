import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { billing, formatDay } from '#contract/hosting/billing';
import { message, paths, type PlanFeature } from '#contract/platform/core';
import {
  daysAfter,
  daysBetween,
  graceDays,
  isoDay,
  isPastItsEnd,
  planName,
  renewalNoticeDays,
  trialDays,
  type PlanSummary,
} from '#contract/platform/plans';
import { dayIn, t, useMay, useOperation, useOperator } from '#renderer/core';
import { Alert, Button, Row } from '#renderer/ui';
import styles from './Billing.module.css';

function newsOf({ subscriptionId, state, expiryDate }: PlanSummary, now: number): string | null {
  if (!expiryDate) return null;
  const end = Date.parse(expiryDate);
  // The plan's last day is the one before its expiry date.
  const count = daysBetween(now, end);
  const values = { plan: planName(subscriptionId), date: formatDay(expiryDate), count };
  switch (state) {
    case 'trial':
      return count > trialDays
        ? null
        : count <= 1
          ? t('billing.banner.trialToday')
          : t('billing.banner.trial', values);
    case 'active':
    case 'cancelling':
      return count > renewalNoticeDays ? null : t(`billing.banner.${state}`, values);
    case 'grace':
      return t('billing.banner.grace', {
        ...values,
        date: formatDay(isoDay(daysAfter(end, graceDays))),
      });
    default:
      return t('billing.banner.expired');
  }
}

function GoTo({ path, children }: { path: string; children: string }): ReactNode {
  const navigate = useNavigate();
  const isElsewhere = useLocation().pathname !== path;
  return (
    useMay()('billing.manage') &&
    isElsewhere && (
      <Button isSmall onPress={() => void navigate(path)}>
        {children}
      </Button>
    )
  );
}

function StandingBanner({ plan }: { plan: PlanSummary }): ReactNode {
  const { timeZone } = useOperator();
  const [now] = useState(() => Date.parse(dayIn(timeZone)));
  const [isDismissed, setDismissed] = useState(false);
  const isOverdue = isPastItsEnd(plan.state);
  const mayPay = useMay()(billing.pay);
  const isOwing = useOperation(billing.subscription, isOverdue && mayPay ? {} : null).data
    ?.invoiceId;
  const news = newsOf(plan, now);
  if (!news || isDismissed) return null;

  const invoice = plan.state === 'expired' ? `${paths.invoice}/reqconfirmidentity` : paths.invoice;
  const isChoosing = isOverdue || plan.state === 'trial';
  const action = (
    <Row>
      {isOwing ? (
        <GoTo path={invoice}>{t('billing.payInvoice')}</GoTo>
      ) : (
        <GoTo path={isChoosing ? paths.upgrade : paths.subscription}>
          {t(isChoosing ? 'billing.banner.buy' : 'billing.banner.manage')}
        </GoTo>
      )}
      {!isOverdue && (
        <Button
          variant="quiet"
          isSmall
          icon={X}
          aria-label={t('common.dismiss')}
          onPress={() => setDismissed(true)}
        />
      )}
    </Row>
  );
  return (
    <Alert tone={plan.state === 'expired' ? 'bad' : isOverdue ? 'caution' : 'info'} action={action}>
      {news}
    </Alert>
  );
}

/** For staff alone: an end user can do nothing about the plan. */
export function PlanBanners({ feature }: { feature: PlanFeature | undefined }): ReactNode {
  const { plan, permissions } = useOperator();
  if (!plan || permissions.length === 0) return null;
  const lacking = feature &&
    !plan.features.includes(feature) && {
      feature: message('planFeatures', feature),
      plan: planName(plan.subscriptionId),
    };
  return (
    <div className={styles.banners}>
      <StandingBanner key={`${plan.state} ${plan.expiryDate}`} plan={plan} />
      {lacking && (
        <Alert
          tone="info"
          action={<GoTo path={paths.subscription}>{t('billing.banner.manage')}</GoTo>}
        >
          {message('errors', 'featureNotIncluded', lacking)}
        </Alert>
      )}
    </div>
  );
}

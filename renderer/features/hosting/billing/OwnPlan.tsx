import type { ReactNode } from 'react';
import { planName, type PlanSummary } from '#contract/platform/plans';
import { t, useOperator } from '#renderer/core';
import { Card, Page } from '#renderer/ui';

/** For someone who has no part in billing. */
export function OwnPlan({ plan }: { plan: PlanSummary }): ReactNode {
  const { companyName: company } = useOperator().company;
  return (
    <Page title={t('ownPlan.title')} isNarrow>
      <Card>{t('ownPlan.summary', { company, plan: planName(plan.subscriptionId) })}</Card>
    </Page>
  );
}

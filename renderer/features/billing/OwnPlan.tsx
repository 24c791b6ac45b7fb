import type { ReactNode } from 'react';
import { planName, type PlanSummary } from '../../../contract/plans/index.ts';
import { t, useOperator } from '../../core/index.ts';
import { Card, Page } from '../../ui/index.ts';

/** For someone who has no part in billing. */
export function OwnPlan({ plan }: { plan: PlanSummary }): ReactNode {
  const { companyName: company } = useOperator().company;
  return (
    <Page title={t('ownPlan.title')} isNarrow>
      <Card>{t('ownPlan.summary', { company, plan: planName(plan.subscriptionId) })}</Card>
    </Page>
  );
}

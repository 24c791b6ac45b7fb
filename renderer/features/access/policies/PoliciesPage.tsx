import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { t } from '#renderer/core';
import { Page, TabLinks } from '#renderer/ui';
import { AdministratorsTab } from './AdministratorsTab.tsx';
import { NetworksTab } from './NetworksTab.tsx';
import { RulesTab } from './RulesTab.tsx';
import { TryTab } from './TryTab.tsx';
import { WorkflowsTab } from './WorkflowsTab.tsx';

const tabs = [
  { name: 'rules', Tab: RulesTab },
  { name: 'workflows', Tab: WorkflowsTab },
  { name: 'networks', Tab: NetworksTab },
  { name: 'administrators', Tab: AdministratorsTab },
  { name: 'try', Tab: TryTab },
] as const;

export default function PoliciesPage(): ReactNode {
  const [params] = useSearchParams();
  const current = tabs.find(({ name }) => name === params.get('tab')) ?? tabs[0];
  return (
    <Page title={t('policies.title')} summary={t('policies.summary')}>
      <TabLinks
        label={t('policies.title')}
        tabs={tabs.map(({ name }) => ({
          label: t(`policies.tabs.${name}`),
          to: `?tab=${name}`,
          isCurrent: name === current.name,
        }))}
      />
      <current.Tab />
    </Page>
  );
}

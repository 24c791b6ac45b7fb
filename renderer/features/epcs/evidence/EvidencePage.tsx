import type { ReactNode } from 'react';
import { epcsEvents, evidence } from '#contract/epcs';
import { message, type AuditEvent } from '#contract/platform/core';
import { t } from '#renderer/core';
import { auditFilterOf, periodOf, RecordLog } from '#renderer/features/people/audit';
import { ExportMenu, Page, TabLinks, useTableState } from '#renderer/ui';
import { AnalysesTab } from './AnalysesTab.tsx';
import { EnrollersTab, PhysiciansTab } from './ReportTabs.tsx';

const tabs = ['analyses', 'log', 'physicians', 'enrollers'] as const;
const events = [...epcsEvents, 'accessRefused'] satisfies AuditEvent[];

export default function EvidencePage(): ReactNode {
  const state = useTableState();
  const current = tabs.find((tab) => tab === state.filter('tab')) ?? 'analyses';
  const { filter, screen } = {
    analyses: { filter: {}, screen: <AnalysesTab /> },
    log: {
      filter: auditFilterOf(state),
      screen: <RecordLog list={evidence.log} label={t('evidence.tabs.log')} events={events} />,
    },
    physicians: { filter: {}, screen: <PhysiciansTab /> },
    enrollers: { filter: periodOf(state), screen: <EnrollersTab /> },
  }[current];

  const title = message('menu', 'epcsEvidence');
  return (
    <Page
      title={title}
      summary={t(`evidence.summaries.${current}`)}
      actions={<ExportMenu list={evidence[current]} filter={filter} />}
    >
      <TabLinks
        label={title}
        tabs={tabs.map((tab) => ({
          to: `?tab=${tab}`,
          label: t(`evidence.tabs.${tab}`),
          isCurrent: tab === current,
        }))}
      />
      {screen}
    </Page>
  );
}

import type { ReactNode } from 'react';
import { epcsEvents, message, type AuditEvent } from '../../../../contract/core/index.ts';
import { evidence } from '../../../../contract/epcs/index.ts';
import { t } from '../../../core/index.ts';
import { ExportMenu, Page, TabLinks, useTableState } from '../../../ui/index.ts';
import { auditFilterOf, periodOf, RecordLog } from '../../audit/index.ts';
import { AnalysesTab } from './AnalysesTab.tsx';
import { EnrollersTab, PhysiciansTab } from './ReportTabs.tsx';

const tabs = ['analyses', 'log', 'physicians', 'enrollers'] as const;
const events = [...Object.keys(epcsEvents), 'accessRefused'] as AuditEvent[];

export function EvidencePage(): ReactNode {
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

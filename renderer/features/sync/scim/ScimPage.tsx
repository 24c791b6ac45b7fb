import { AppWindow } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { paths } from '#contract/platform/core';
import { scim, type Provisioning } from '#contract/sync/scim';
import { formatTime, t, useRows } from '#renderer/core';
import {
  DataTable,
  ExportMenu,
  Page,
  TabLinks,
  TwoLines,
  useTableState,
  type TableColumn,
} from '#renderer/ui';
import { ClientsCard } from './ClientsCard.tsx';
import { LogCard } from './LogCard.tsx';
import { provisioningPath } from './path.ts';
import { describeSent, StatePill } from './StatePill.tsx';

const columns: TableColumn<Provisioning>[] = [
  {
    header: t('scim.out.application'),
    isWide: true,
    cell: ({ name, url }) => (
      <TwoLines strong note={url}>
        {name}
      </TwoLines>
    ),
  },
  { header: t('scim.out.there'), noWrap: true, cell: (row) => row.url && describeSent(row) },
  {
    header: t('scim.out.lastRun'),
    noWrap: true,
    cell: ({ lastRunAt }) => lastRunAt && formatTime(lastRunAt),
  },
  { header: t('scim.status'), noWrap: true, cell: (row) => <StatePill {...row} /> },
];

function Applications(): ReactNode {
  const navigate = useNavigate();
  const state = useTableState();
  const query = useRows(scim.applications, { page: state.page });
  return (
    <DataTable
      title={t('scim.out.applications')}
      actions={<ExportMenu list={scim.applications} filter={{}} isSmall />}
      label={t('scim.tabs.out')}
      query={query}
      columns={columns}
      idOf={({ applicationId }) => applicationId}
      onOpen={({ applicationId }) => void navigate(provisioningPath(applicationId))}
      state={state}
      firstUse={{ icon: AppWindow, title: t('scim.out.none'), hint: t('scim.out.noneHint') }}
    />
  );
}

export default function ScimPage(): ReactNode {
  const current = useTableState().filter('tab') === 'out' ? 'out' : 'in';
  const tabs = (['in', 'out'] as const).map((tab) => ({
    label: t(`scim.tabs.${tab}`),
    to: `${paths.scim}?tab=${tab}`,
    isCurrent: tab === current,
  }));
  return (
    <Page title={t('scim.title')} summary={t(`scim.summaries.${current}`)}>
      <TabLinks label={t('scim.title')} tabs={tabs} />
      {current === 'out' ? (
        <Applications />
      ) : (
        <>
          <ClientsCard />
          <LogCard />
        </>
      )}
    </Page>
  );
}

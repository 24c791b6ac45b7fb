import { Building2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { customers, type LinkedAccount, type Msp } from '#contract/hosting/customers';
import { message } from '#contract/platform/core';
import { paymentFrequencies, planStateName } from '#contract/platform/plans';
import { formatNumber, formatTime, t, useOperation, useRows } from '#renderer/core';
import {
  DataTable,
  ExportMenu,
  FilterChips,
  Page,
  TwoLines,
  useTableState,
  type TableColumn,
} from '#renderer/ui';
import { StatusPill } from './columns.tsx';

const mspColumns: TableColumn<Msp>[] = [
  {
    header: t('mspReport.mspName'),
    cell: ({ companyName, runsInstallation }) => (
      <TwoLines strong note={runsInstallation && t('mspReport.runsInstallation')}>
        {companyName}
      </TwoLines>
    ),
  },
  { header: t('accounts.hostName'), cell: (row) => row.hostName },
  { header: t('mspReport.code'), cell: (row) => row.mspCode },
  { header: t('mspReport.customers'), cell: (row) => formatNumber(row.customers) },
  { header: t('mspReport.theirUsers'), cell: (row) => formatNumber(row.activeUsers) },
];

function cycleOf({ billingCycle }: LinkedAccount): string {
  if (!billingCycle) return t('mspReport.notBilled');
  return t(billingCycle === paymentFrequencies.yearly ? 'mspReport.yearly' : 'mspReport.monthly');
}

const linkedColumns: TableColumn<LinkedAccount>[] = [
  {
    header: t('mspReport.name'),
    cell: ({ companyName, hostName }) => (
      <TwoLines strong note={hostName}>
        {companyName}
      </TwoLines>
    ),
  },
  { header: t('accounts.managedBy'), cell: (row) => row.mspName },
  { header: t('accounts.status'), cell: (row) => <StatusPill {...row} /> },
  { header: t('mspReport.activeUsers'), cell: (row) => formatNumber(row.activeUsers) },
  { header: t('mspReport.signedUp'), cell: (row) => formatTime(row.signedUpDate, 'date') },
  {
    header: t('mspReport.cycle'),
    cell: (row) => <TwoLines note={planStateName(row.accountStatus)}>{cycleOf(row)}</TwoLines>,
  },
];

/** The page's own pager is for the customers, so the MSPs come all at once. */
const everyMsp = { pageSize: 1000 };

export default function MspReportPage(): ReactNode {
  const table = useTableState();
  const filter = { mspHostName: table.filter('msp') || undefined, page: table.page };
  const msps = useOperation(customers.msps, everyMsp);
  const linked = useRows(customers.linked, filter);
  const chosen = msps.data?.rows.find(({ hostName }) => hostName === filter.mspHostName);
  const hasSeveral = (msps.data?.total ?? 0) > 1;
  const none = { icon: Building2, title: t('accounts.none'), hint: t('mspReport.noneHint') };
  const chips = chosen
    ? [{ label: t('mspReport.customersOf', chosen), onRemove: () => table.setFilter('msp', '') }]
    : [];

  return (
    <Page
      title={message('menu', 'mspReport')}
      summary={t(hasSeveral ? 'mspReport.summaryOfSeveral' : 'mspReport.summary')}
      actions={<ExportMenu list={customers.linked} filter={filter} />}
    >
      <DataTable
        title={t('mspReport.msps')}
        actions={hasSeveral && <ExportMenu list={customers.msps} filter={{}} isSmall />}
        label={t('mspReport.msps')}
        query={msps}
        columns={mspColumns}
        idOf={({ hostName }) => hostName}
        onOpen={hasSeveral ? ({ hostName }) => table.setFilter('msp', hostName) : undefined}
        firstUse={none}
      />
      <FilterChips chips={chips} />
      <DataTable
        title={t('mspReport.customers')}
        label={t('mspReport.customers')}
        query={linked}
        columns={linkedColumns}
        idOf={({ hostName }) => hostName}
        state={table}
        firstUse={none}
      />
    </Page>
  );
}

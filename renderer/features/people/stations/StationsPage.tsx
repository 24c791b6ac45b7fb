import { Monitor } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { stations, type Station } from '#contract/people/stations';
import { formatTime, t, useMay, useRows, useWrite } from '#renderer/core';
import {
  Button,
  ConfirmDialog,
  DataTable,
  ExportMenu,
  Page,
  Pill,
  Row,
  TwoLines,
  useTableState,
  type TableColumn,
} from '#renderer/ui';
import { stationColumns } from './columns.tsx';

const tones = { approved: 'good', pending: 'caution', blocked: 'bad' } as const;

function StationActions({ station }: { station: Station }): ReactNode {
  const write = useWrite();
  const [status, setStatus] = useState<'approved' | 'blocked' | null>(null);
  const { stationId, name, fingerprint } = station;
  return (
    <Row>
      {(['approved', 'blocked'] as const)
        .filter((choice) => choice !== station.status)
        .map((choice) => (
          <Button key={choice} isSmall onPress={() => setStatus(choice)}>
            {t(`stations.to.${choice}.action`)}
          </Button>
        ))}
      {status && (
        <ConfirmDialog
          title={t(`stations.to.${status}.title`, { name })}
          action={t(`stations.to.${status}.action`)}
          isDanger={status === 'blocked'}
          onClose={() => setStatus(null)}
          onConfirm={() => write(stations.setStatus, { stationId, status })}
          done={t(`stations.to.${status}.done`, { name })}
        >
          {t(`stations.to.${status}.body`, { fingerprint })}
        </ConfirmDialog>
      )}
    </Row>
  );
}

const columns: TableColumn<Station>[] = [
  ...stationColumns,
  {
    header: t('stations.firstUsed'),
    cell: ({ registeredAt, registeredBy }) => (
      <TwoLines note={registeredBy}>{formatTime(registeredAt)}</TwoLines>
    ),
  },
  {
    header: t('stations.status'),
    cell: ({ status }) => <Pill tone={tones[status]}>{t(`stations.statuses.${status}`)}</Pill>,
  },
];

const columnsWithActions = (): TableColumn<Station>[] => [
  ...columns,
  { header: t('table.actions'), cell: (station) => <StationActions station={station} /> },
];

export default function StationsPage(): ReactNode {
  const state = useTableState();
  const mayApprove = useMay()(stations.setStatus);
  const query = useRows(stations.list, { page: state.page });
  return (
    <Page
      title={t('stations.title')}
      summary={t('stations.summary')}
      actions={<ExportMenu list={stations.list} filter={{}} />}
    >
      <DataTable
        label={t('stations.title')}
        query={query}
        columns={mayApprove ? columnsWithActions() : columns}
        idOf={(station) => station.stationId}
        state={state}
        firstUse={{ icon: Monitor, title: t('stations.none'), hint: t('stations.noneHint') }}
      />
    </Page>
  );
}

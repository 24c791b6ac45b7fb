import { Monitor } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { biometrics, type CaptureStation } from '#contract/methods/biometrics';
import { formatTime, t, useMay, useRows, useWrite } from '#renderer/core';
import { stationColumns } from '#renderer/features/people/stations';
import {
  Button,
  ConfirmDialog,
  DataTable,
  ExportMenu,
  Pill,
  Text,
  TwoLines,
  useTableState,
  type TableColumn,
} from '#renderer/ui';

function AllowOrBlock({
  station: { stationId, name, isAllowed },
}: {
  station: CaptureStation;
}): ReactNode {
  const write = useWrite();
  const [change, setChange] = useState<'allow' | 'block'>();
  const offered = isAllowed ? 'block' : 'allow';
  return (
    <>
      <Button isSmall onPress={() => setChange(offered)}>
        {t(`biometrics.stations.${offered}.action`)}
      </Button>
      {change && (
        <ConfirmDialog
          title={t(`biometrics.stations.${change}.title`, { name })}
          action={t(`biometrics.stations.${change}.action`)}
          isDanger={change === 'block'}
          onClose={() => setChange(undefined)}
          onConfirm={() =>
            write(biometrics.setStation, { stationId, isAllowed: change === 'allow' })
          }
          done={t(`biometrics.stations.${change}.done`, { name })}
        >
          {t(`biometrics.stations.${change}.body`)}
        </ConfirmDialog>
      )}
    </>
  );
}

const columns: TableColumn<CaptureStation>[] = [
  ...stationColumns,
  {
    header: t('biometrics.stations.lastCapture'),
    cell: ({ lastCaptureAt, camera }) =>
      lastCaptureAt ? (
        <TwoLines note={camera}>{formatTime(lastCaptureAt)}</TwoLines>
      ) : (
        <Text muted>—</Text>
      ),
  },
  {
    header: t('biometrics.stations.capture'),
    cell: ({ status, isAllowed }) =>
      status === 'approved' ? (
        <Pill tone={isAllowed ? 'good' : 'bad'}>
          {t(isAllowed ? 'biometrics.stations.allowed' : 'biometrics.stations.blocked')}
        </Pill>
      ) : (
        <Pill tone="caution">{t('biometrics.stations.notApproved')}</Pill>
      ),
  },
];

const actionColumn = (): TableColumn<CaptureStation> => ({
  header: t('table.actions'),
  cell: (station) => station.status === 'approved' && <AllowOrBlock station={station} />,
});

export function StationsTab(): ReactNode {
  const state = useTableState();
  const query = useRows(biometrics.stations, { page: state.page });
  const title = t('biometrics.stations.title');
  return (
    <DataTable
      title={title}
      actions={<ExportMenu list={biometrics.stations} filter={{}} />}
      label={title}
      query={query}
      columns={useMay()(biometrics.setStation) ? [...columns, actionColumn()] : columns}
      idOf={(station) => station.stationId}
      pager={state.numberedPager}
      firstUse={{ icon: Monitor, title: t('stations.none'), hint: t('stations.noneHint') }}
    />
  );
}

import type { ReactNode } from 'react';
import type { Station } from '../../../contract/stations/index.ts';
import { t, useConsoleState } from '../../core/index.ts';
import { Stack, Text, type TableColumn } from '../../ui/index.ts';

function StationName({ station }: { station: Station }): ReactNode {
  const isThisOne = useConsoleState().stationFingerprint === station.fingerprint;
  return (
    <Stack gap={0}>
      <Text strong>{station.name}</Text>
      {isThisOne && (
        <Text muted small>
          {t('stations.thisComputer')}
        </Text>
      )}
    </Stack>
  );
}

/** Which station a row is about. */
export const stationColumns: TableColumn<Station>[] = [
  { id: 'name', header: t('stations.name'), cell: (station) => <StationName station={station} /> },
  {
    id: 'key',
    header: t('stations.key'),
    noWrap: true,
    cell: ({ fingerprint }) => (
      <Text number small>
        {fingerprint}
      </Text>
    ),
  },
];

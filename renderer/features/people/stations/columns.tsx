import type { ReactNode } from 'react';
import type { Station } from '#contract/people/stations';
import { t, useConsoleState } from '#renderer/core';
import { Note, Stack, Text, type TableColumn } from '#renderer/ui';

function StationName({ station }: { station: Station }): ReactNode {
  const isThisOne = useConsoleState().stationFingerprint === station.fingerprint;
  return (
    <Stack gap={0}>
      <Text strong>{station.name}</Text>
      {isThisOne && <Note>{t('stations.thisComputer')}</Note>}
    </Stack>
  );
}

/** Which station a row is about. */
export const stationColumns: TableColumn<Station>[] = [
  { header: t('stations.name'), cell: (station) => <StationName station={station} /> },
  {
    header: t('stations.key'),
    noWrap: true,
    cell: ({ fingerprint }) => (
      <Text number small>
        {fingerprint}
      </Text>
    ),
  },
];

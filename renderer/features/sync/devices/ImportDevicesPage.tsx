import type { ReactNode } from 'react';
import { paths } from '#contract/platform/core';
import { deviceImportReport, devices, type DeviceImportReport } from '#contract/sync/devices';
import { t } from '#renderer/core';
import { ListImporter, type ListKind } from '#renderer/features/people/imports';
import { Page, TwoLines } from '#renderer/ui';

const kind: ListKind<DeviceImportReport['examples'][number]> = {
  report: deviceImportReport,
  subject: {
    header: t('devices.one'),
    noWrap: true,
    cell: ({ deviceName, serial }) => (
      <TwoLines strong note={serial}>
        {deviceName || '—'}
      </TwoLines>
    ),
  },
  runLabel: (count) => t('devices.import.run', { count }),
  home: { path: paths.devices, label: t('devices.import.toList') },
};

export default function ImportDevicesPage(): ReactNode {
  return (
    <Page title={t('devices.import.title')} summary={t('devices.import.summary')}>
      <ListImporter
        kind={kind}
        operations={devices}
        title={t('devices.import.drop')}
        hint={t('devices.import.dropHint')}
      />
    </Page>
  );
}

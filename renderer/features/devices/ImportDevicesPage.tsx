import type { ReactNode } from 'react';
import { paths } from '../../../contract/core/index.ts';
import {
  deviceImportReport,
  devices,
  type DeviceImportReport,
} from '../../../contract/devices/index.ts';
import { t } from '../../core/index.ts';
import { Page, TwoLines } from '../../ui/index.ts';
import { ListImporter, type ListKind } from '../imports/index.ts';

const kind: ListKind<DeviceImportReport['examples'][number]> = {
  report: deviceImportReport,
  subject: {
    id: 'device',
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

export function ImportDevicesPage(): ReactNode {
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

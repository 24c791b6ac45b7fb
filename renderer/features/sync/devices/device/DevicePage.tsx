import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router-dom';
import { paths } from '#contract/platform/core';
import { deviceCommands, devices, isReachable, type Device } from '#contract/sync/devices';
import { t, useMay, useOperation } from '#renderer/core';
import { Alert, Loaded, Page, Row, Split } from '#renderer/ui';
import { CommandsCard } from '../CommandsCard.tsx';
import { DeviceStatus, useIsThisComputer } from '../describe.tsx';
import { DetailsCard, FactsCard, MessagesCard, UsersCard } from './cards.tsx';
import { CommandButtons } from './CommandButtons.tsx';
import { ManageMenu } from './ManageMenu.tsx';

function Obstacle({ device: { isActive, station, kind } }: { device: Device }): ReactNode {
  const mayApprove = useMay()('stations.approve');
  if (!isActive) return <Alert tone="neutral">{t(`devices.inactiveNote.${kind}`)}</Alert>;
  if (kind === 'phone' || station?.status === 'approved') return null;
  if (!station) return <Alert tone="info">{t('devices.noStation')}</Alert>;
  const link = mayApprove && <Link to={paths.stations}>{t('stations.title')}</Link>;
  return (
    <Alert tone="info" action={link}>
      {t('devices.notApproved')}
    </Alert>
  );
}

function DeviceView({ device }: { device: Device }): ReactNode {
  const may = useMay();
  const mayCommand = may(deviceCommands.send);
  const summary = (
    <Row>
      <DeviceStatus device={device} />
      {t(`devices.kinds.${device.kind}`)}
      {useIsThisComputer(device) && ` · ${t('stations.thisComputer')}`}
    </Row>
  );
  const actions = (
    <>
      {may(devices.edit) && <ManageMenu device={device} />}
      {mayCommand && isReachable(device) && <CommandButtons device={device} />}
    </>
  );
  const details = <DetailsCard device={device} />;
  return (
    <Page title={device.deviceName} summary={summary} actions={actions}>
      <Obstacle device={device} />
      <Split
        main={device.station ? <CommandsCard deviceId={device.deviceId} /> : details}
        side={
          <>
            {device.station && details}
            {device.facts && <FactsCard facts={device.facts} />}
            <UsersCard device={device} />
          </>
        }
        below={device.station && mayCommand && <MessagesCard device={device} />}
      />
    </Page>
  );
}

export default function DevicePage(): ReactNode {
  const { id: deviceId = '' } = useParams();
  return (
    <Loaded query={useOperation(devices.get, { deviceId })}>
      {(device) => <DeviceView device={device} />}
    </Loaded>
  );
}

import type { ReactNode } from 'react';
import { message } from '#contract/platform/core';
import { desktopAccess, type Device } from '#contract/sync/devices';
import { formatTime, t, useConsoleState, useOperation } from '#renderer/core';
import { Pill, Text, TwoLines, type Option, type TableColumn, type Tone } from '#renderer/ui';

/** Stands for no group, since a select cannot hold an empty value. */
export const noGroup = 'none';

export function useGroupOptions(noneLabel?: string): Option<string>[] {
  const rows = useOperation(desktopAccess.groups, {}).data?.rows ?? [];
  const options = rows.map((row) => ({ value: row.workstationGroupId, label: row.groupName }));
  return noneLabel ? [{ value: noGroup, label: noneLabel }, ...options] : options;
}

export const namesOf = (people: Device['users']): string =>
  people.map(({ fullName }) => fullName).join(', ');

export const systemOf = ({ system, platform }: Device): string =>
  system ?? t(`devices.platforms.${platform}`);

export const sourcesOf = ({ sources }: Device): string =>
  sources.map((source) => message('deviceSources', source)).join(', ');

export function useIsThisComputer({ station }: Device): boolean {
  return useConsoleState().stationFingerprint === station?.fingerprint;
}

export function formatMinutes(total: number): string {
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  return t(hours > 0 ? 'devices.hours' : 'devices.minutes', { hours, minutes });
}

function standingOf({ isActive, station, isOnline, isDisabledInDirectory }: Device) {
  if (!isActive) return 'inactive';
  if (!station) return isDisabledInDirectory ? 'disabledInDirectory' : 'active';
  if (station.status !== 'approved') return station.status;
  return isOnline ? 'online' : 'offline';
}

const tones: Record<ReturnType<typeof standingOf>, Tone> = {
  inactive: 'bad',
  blocked: 'bad',
  disabledInDirectory: 'caution',
  pending: 'caution',
  online: 'good',
  offline: 'neutral',
  active: 'neutral',
};

export function DeviceStatus({ device }: { device: Device }): ReactNode {
  const standing = standingOf(device);
  return <Pill tone={tones[standing]}>{t(`devices.standings.${standing}`)}</Pill>;
}

function DeviceName({ device }: { device: Device }): ReactNode {
  const here = useIsThisComputer(device) && t('stations.thisComputer');
  const note = [here, device.location].filter(Boolean).join(' · ');
  return (
    <TwoLines strong note={note}>
      {device.deviceName}
    </TwoLines>
  );
}

export const orDash = (text: string | null): ReactNode => text || <Text muted>—</Text>;

export const deviceColumns = {
  name: { header: t('devices.one'), cell: (device) => <DeviceName device={device} /> },
  system: {
    header: t('devices.fields.system'),
    cell: (device) => <TwoLines note={sourcesOf(device)}>{systemOf(device)}</TwoLines>,
  },
  belongs: {
    header: t('devices.belongsTo'),
    cell: ({ workstationGroupName, users }) =>
      orDash(workstationGroupName ?? namesOf(users.slice(0, 2)) + (users.length > 2 ? '…' : '')),
  },
  signedIn: { header: t('devices.signedIn'), cell: ({ signedIn }) => orDash(namesOf(signedIn)) },
  status: {
    header: t('stations.status'),
    noWrap: true,
    cell: (device) => (
      <TwoLines
        note={
          !device.isOnline &&
          device.lastSeenAt &&
          t('devices.seen', { time: formatTime(device.lastSeenAt, 'date') })
        }
      >
        <DeviceStatus device={device} />
      </TwoLines>
    ),
  },
} satisfies Record<string, TableColumn<Device>>;

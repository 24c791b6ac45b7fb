import { Download, FileDown, Send } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { deviceCommands, nameOfCommand, type DeviceCommand } from '#contract/sync/devices';
import { formatTime, t, useMay, useOperation, useReloadAt, useWrite } from '#renderer/core';
import {
  Button,
  DataTable,
  ExportMenu,
  notifyFailure,
  Pill,
  Row,
  TwoLines,
  useSaveFile,
  useTableState,
  type TableColumn,
  type Tone,
} from '#renderer/ui';

const tones: Record<DeviceCommand['state'], Tone> = {
  queued: 'info',
  delivered: 'info',
  done: 'good',
  failed: 'bad',
  refused: 'caution',
  expired: 'caution',
  unanswered: 'caution',
  cancelled: 'neutral',
};

function CommandState({ command }: { command: DeviceCommand }): ReactNode {
  const write = useWrite();
  const save = useSaveFile();
  const may = useMay()(deviceCommands.send);
  const { commandId, state, outputSize, expiresAt } = command;
  useReloadAt(tones[state] === 'info' ? expiresAt : null);
  const download = (): void =>
    void write(deviceCommands.download, { commandId }).then(save, notifyFailure);
  const cancel = (): void => void write(deviceCommands.cancel, { commandId }).catch(notifyFailure);
  return (
    <Row justify="between">
      <Pill tone={tones[state]}>{t(`deviceCommands.states.${state}`)}</Pill>
      {may && state === 'queued' && (
        <Button isSmall onPress={cancel}>
          {t('common.cancel')}
        </Button>
      )}
      {may && outputSize !== null && (
        <Button isSmall icon={Download} onPress={download}>
          {t('deviceCommands.download', { size: Math.ceil(outputSize / 1024) })}
        </Button>
      )}
    </Row>
  );
}

const columns: TableColumn<DeviceCommand>[] = [
  { header: t('devices.kinds.workstation'), cell: ({ deviceName }) => deviceName },
  {
    header: t('deviceCommands.one'),
    namesRow: true,
    cell({ commandType, result }) {
      const name = nameOfCommand(commandType);
      return (
        <TwoLines strong note={result}>
          {name ? t(`deviceCommands.names.${name}`) : commandType}
        </TwoLines>
      );
    },
  },
  {
    header: t('deviceCommands.sent'),
    noWrap: true,
    cell: ({ sentAt, sentBy }) => <TwoLines note={sentBy}>{formatTime(sentAt)}</TwoLines>,
  },
  {
    header: t('stations.status'),
    noWrap: true,
    cell: (command) => <CommandState command={command} />,
  },
];

/** Of one device, or of all. */
export function CommandsCard(filter: { deviceId?: string; onlyWithOutput?: boolean }): ReactNode {
  const { deviceId, onlyWithOutput } = filter;
  const state = useTableState();
  const query = useOperation(deviceCommands.list, { ...filter, page: state.page });
  const shown = useMemo(() => (deviceId ? columns.slice(1) : columns), [deviceId]);
  const kind = onlyWithOutput ? 'logs' : 'commands';
  const title = t(`devices.tabs.${kind}`);
  return (
    <DataTable
      title={title}
      actions={<ExportMenu list={deviceCommands.list} filter={filter} isSmall />}
      label={title}
      query={query}
      columns={shown}
      idOf={(command) => command.commandId}
      state={state}
      firstUse={{
        icon: onlyWithOutput ? FileDown : Send,
        title: t(`deviceCommands.none.${kind}`),
        hint: deviceId ? undefined : t(`deviceCommands.noneHint.${kind}`),
      }}
    />
  );
}

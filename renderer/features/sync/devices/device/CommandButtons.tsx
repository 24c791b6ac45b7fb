import { ChevronDown, Lock } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  commandMinutes,
  commandTypes,
  deviceCommands,
  disruptiveCommands,
  type CommandName,
  type Device,
} from '#contract/sync/devices';
import { t, useMay, useWrite } from '#renderer/core';
import { Button, ConfirmDialog, Menu, notify, notifyFailure, type MenuGroup } from '#renderer/ui';

const atOnce = ['Status', 'CollectLogs', 'Services'] as const;

/** These can cost someone their work. */
type Confirmed = Exclude<CommandName, (typeof atOnce)[number] | 'Lock'>;

export function CommandButtons({ device }: { device: Device }): ReactNode {
  const write = useWrite();
  const mayDisrupt = useMay()('devices.manage');
  const [asked, setAsked] = useState<Confirmed | null>(null);
  const { deviceId, deviceName: name } = device;

  const send = async (command: CommandName): Promise<void> => {
    await write(deviceCommands.send, { deviceId, commandType: commandTypes[command] });
    notify('good', t('deviceCommands.queued', { name, minutes: commandMinutes[command] }));
  };
  const sendNow = (command: CommandName) => (): void => void send(command).catch(notifyFailure);
  const asking = (command: Confirmed) => ({
    label: t(`deviceCommands.names.${command}`),
    isDanger: disruptiveCommands.includes(command) || undefined,
    run: () => setAsked(command),
  });
  const groups: MenuGroup[] = [
    {
      actions: [
        ...atOnce.map((command) => ({
          label: t(`deviceCommands.names.${command}`),
          run: sendNow(command),
        })),
        asking('Unlock'),
      ],
    },
  ];
  if (mayDisrupt)
    groups.push({ actions: (['Restart', 'Shutdown', 'Offline'] as const).map(asking) });

  const trigger = (
    <Button>
      {t('deviceCommands.send')}
      <ChevronDown size={14} aria-hidden />
    </Button>
  );
  return (
    <>
      <Menu {...{ trigger, groups }} />
      <Button variant="primary" icon={Lock} onPress={sendNow('Lock')}>
        {t('deviceCommands.names.Lock')}
      </Button>
      {asked && (
        <ConfirmDialog
          title={t(`deviceCommands.ask.${asked}.title`, { name })}
          action={t(`deviceCommands.names.${asked}`)}
          isDanger
          onConfirm={() => send(asked)}
          onClose={() => setAsked(null)}
        >
          {t(`deviceCommands.ask.${asked}.body`)}
        </ConfirmDialog>
      )}
    </>
  );
}

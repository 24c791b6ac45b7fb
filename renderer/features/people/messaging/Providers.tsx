import { Mail, MessageSquareText, Phone } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { messaging, type ChannelProvider, type Provider } from '#contract/people/messaging';
import { isLoopback, message } from '#contract/platform/core';
import { formatPhone, t, useMay, useOperation, useWrite } from '#renderer/core';
import {
  ActionsMenu,
  Button,
  Card,
  ConfirmDialog,
  Item,
  ItemList,
  Loaded,
  Pill,
} from '#renderer/ui';
import { ProviderDialog } from './ProviderDialog.tsx';
import { TestDialog } from './TestDialog.tsx';

const icons = { email: Mail, sms: MessageSquareText, call: Phone };

function describe(provider: Provider): string {
  if (provider.kind === 'webhook')
    return t('messaging.providers.through.webhook', { host: new URL(provider.url).host });
  return provider.kind === 'smtp'
    ? t('messaging.providers.through.smtp', { from: provider.from, host: provider.host })
    : t('messaging.providers.through.twilio', { from: formatPhone(provider.from) });
}

function ProviderItem({ current }: { current: ChannelProvider }): ReactNode {
  const write = useWrite();
  const mayEdit = useMay()(messaging.saveProvider);
  const [task, setTask] = useState<'edit' | 'test' | 'remove' | null>(null);
  const onClose = (): void => setTask(null);
  const { channel, provider } = current;
  const title = message('messaging', channel);
  const named = { channel: title.toLowerCase() };
  const isExposed =
    provider?.kind === 'smtp' && provider.security === 'none' && !isLoopback(provider.host);

  return (
    <Item
      icon={icons[channel]}
      tone={provider ? 'info' : 'neutral'}
      title={title}
      note={provider ? describe(provider) : t(`messaging.providers.without.${channel}`)}
    >
      {isExposed && <Pill tone="caution">{t('messaging.providers.unencrypted')}</Pill>}
      {!provider && <Pill tone="neutral">{t('messaging.providers.notSetUp')}</Pill>}
      {mayEdit && !provider && (
        <Button
          isSmall
          aria-label={t('messaging.providers.setUpLabel', named)}
          onPress={() => setTask('edit')}
        >
          {t('messaging.providers.setUp')}
        </Button>
      )}
      {mayEdit && provider && (
        <>
          <Button
            isSmall
            aria-label={t('messaging.test.label', named)}
            onPress={() => setTask('test')}
          >
            {t('messaging.test.action')}
          </Button>
          <ActionsMenu
            label={t('messaging.providers.actions', named)}
            actions={[
              { label: t('messaging.providers.change'), run: () => setTask('edit') },
              { label: t('common.remove'), isDanger: true, run: () => setTask('remove') },
            ]}
          />
        </>
      )}
      {task === 'edit' && <ProviderDialog current={current} onClose={onClose} />}
      {task === 'test' && <TestDialog channel={channel} onClose={onClose} />}
      {task === 'remove' && (
        <ConfirmDialog
          title={t('messaging.providers.remove.title', named)}
          action={t('common.remove')}
          isDanger
          onClose={onClose}
          onConfirm={() => write(messaging.removeProvider, { channel })}
          done={t('messaging.providers.remove.done')}
        >
          {t('messaging.providers.remove.body')}
        </ConfirmDialog>
      )}
    </Item>
  );
}

export function Providers(): ReactNode {
  return (
    <Card isFlush>
      <Loaded query={useOperation(messaging.providers, {})}>
        {({ rows }) => (
          <ItemList>
            {rows.map((row) => (
              <ProviderItem key={row.channel} current={row} />
            ))}
          </ItemList>
        )}
      </Loaded>
    </Card>
  );
}

import type { ReactNode } from 'react';
import type { ManagedSettings, Management } from '#contract/hosting/desktop';
import { t } from '#renderer/core';
import { Alert, Card, Details, Stack, Text } from '#renderer/ui';

function listOf(entries: string[] = []): ReactNode {
  if (entries.length === 0) return <Text muted>{t('managed.empty')}</Text>;
  return entries.map((entry, index) => <div key={index}>{entry}</div>);
}

function rowsOf(settings: ManagedSettings): [string, ReactNode][] {
  const { serverAddress, allowEmbeddedService = true, allowUpdates, updateFeed } = settings;
  const notSet = <Text muted>{t('managed.notSet')}</Text>;
  return [
    [t('managed.serverAddress'), serverAddress ?? notSet],
    [
      t('managed.allowEmbeddedService'),
      t(allowEmbeddedService ? 'managed.allowed' : 'managed.forbidden'),
    ],
    [
      t('managed.allowUpdates'),
      allowUpdates === undefined ? notSet : t(allowUpdates ? 'managed.on' : 'managed.off'),
    ],
    [t('managed.updateFeed'), updateFeed ?? notSet],
    [t('managed.allowedPrograms'), listOf(settings.allowedPrograms)],
    [t('managed.allowedCommands'), listOf(settings.allowedCommands)],
  ];
}

export function ManagedCard({ management }: { management: Management | null }): ReactNode {
  if (!management) {
    return (
      <Card title={t('managed.title')}>
        <Text muted>{t('managed.none')}</Text>
      </Card>
    );
  }
  const { source, place, settings, unknownNames, fault } = management;
  return (
    <Card title={t('managed.title')}>
      <Stack>
        <Text muted>{t(`managed.sources.${source}`, { place })}</Text>
        {fault && <Alert tone="bad">{fault}</Alert>}
        {unknownNames.length > 0 && (
          <Alert tone="caution">{t('managed.unknown', { names: unknownNames.join(', ') })}</Alert>
        )}
        <Details items={rowsOf(settings)} />
      </Stack>
    </Card>
  );
}

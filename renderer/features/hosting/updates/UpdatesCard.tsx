import type { ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { productVersion } from '#contract/platform/core';
import { server } from '#contract/platform/server';
import { formatTime, t, useMay, useOperation } from '#renderer/core';
import { Alert, Button, Card, Checkbox, Details, Stack, TwoLines } from '#renderer/ui';
import { UpdateLine } from './UpdateLine.tsx';
import { useUpdates } from './use-updates.ts';

export function UpdatesCard(): ReactNode {
  const maySwitch = useMay()(desktop.switchUpdates.permission);
  const { status, check, switchTo } = useUpdates();
  const service = useOperation(server.updateNotice, { consoleVersion: productVersion }).data;
  if (!status) return null;

  const { progress, isManaged, feed, checkedAt } = status;
  const hint = isManaged ? 'managed' : maySwitch ? 'switchHint' : 'notYours';
  const checkNow = check && (
    <Button isSmall onPress={check} isPending={progress.name === 'checking'}>
      {t('updates.check')}
    </Button>
  );
  return (
    <Card title={t('updates.title')} actions={checkNow}>
      <Stack>
        {service?.isConsoleBehind && (
          <Alert tone="caution">{t('server.consoleBehind', service)}</Alert>
        )}
        <UpdateLine progress={progress} />
        {progress.name !== 'unavailable' && (
          <>
            <Checkbox
              isSelected={progress.name !== 'off'}
              isDisabled={isManaged || !maySwitch}
              onChange={switchTo}
            >
              <TwoLines note={t(`updates.${hint}`)}>{t('updates.switch')}</TwoLines>
            </Checkbox>
            <Details
              items={[
                [t('updates.feed'), feed],
                [t('updates.checkedAt'), checkedAt && formatTime(checkedAt)],
              ]}
            />
          </>
        )}
      </Stack>
    </Card>
  );
}

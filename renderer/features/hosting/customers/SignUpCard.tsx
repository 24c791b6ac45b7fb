import type { ReactNode } from 'react';
import { signUp } from '#contract/hosting/customers';
import { t, useOperation, useWrite } from '#renderer/core';
import { Alert, Card, CopyList, Loaded, notifyFailure, Stack, Switch } from '#renderer/ui';

export function SignUpCard(): ReactNode {
  const write = useWrite();
  const query = useOperation(signUp.settings, {});
  return (
    <Card title={t('accounts.signUp.title')}>
      <Loaded query={query}>
        {({ isOpen, url, isReachable }) => (
          <Stack>
            <Switch
              label={t('accounts.signUp.label')}
              hint={t('accounts.signUp.hint')}
              value={isOpen}
              onChange={(value) =>
                void write(signUp.saveSettings, { isOpen: value }).catch(notifyFailure)
              }
            />
            {isOpen && <CopyList items={[[t('accounts.signUp.url'), url]]} />}
            {isOpen && !isReachable && <Alert tone="info">{t('accounts.signUp.local')}</Alert>}
          </Stack>
        )}
      </Loaded>
    </Card>
  );
}

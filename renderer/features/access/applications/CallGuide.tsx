import type { ReactNode } from 'react';
import { applications, type Application } from '#contract/access/applications';
import { t, useOperation } from '#renderer/core';
import { Alert, Card, Details, Loaded, Stack, Text } from '#renderer/ui';
import styles from './Application.module.css';
import { CopyButton } from './CopyButton.tsx';

const states = ['verified', 'factorNeeded', 'promptSent'] as const;

function commandFor({ url, applicationKey }: { url: string; applicationKey: string }): string {
  const body = {
    applicationKey,
    applicationSecret: 'SECRET',
    address: '10.20.4.17',
    userAgent: 'USER_AGENT',
    userName: 'USER_NAME',
    factor: 'password',
    answer: 'PASSWORD',
  };
  return `curl ${url} --json '${JSON.stringify(body, null, 2)}'`;
}

export default function CallGuide({
  application: { applicationId },
}: {
  application: Application;
}): ReactNode {
  const query = useOperation(applications.credential, { applicationId });
  // One line, so that a terminal takes it whole.
  const copy = query.data && (
    <CopyButton
      text={commandFor(query.data).replace(/\n */g, ' ')}
      label={t('applications.guide.copy')}
    />
  );
  return (
    <Card title={t('applications.guide.title')} actions={copy}>
      <Loaded query={query}>
        {(credential) => (
          <Stack>
            <p>{t('applications.guide.intro')}</p>
            <pre className={styles.command}>{commandFor(credential)}</pre>
            {!credential.isReachable && (
              <Alert tone="info">{t('applications.guide.unreachable')}</Alert>
            )}
            <p>{t('applications.guide.answers')}</p>
            <Details
              items={states.map((state) => [state, t(`applications.guide.states.${state}`)])}
            />
            <Text muted>{t('applications.guide.refusals')}</Text>
          </Stack>
        )}
      </Loaded>
    </Card>
  );
}

import { useState, type ReactNode } from 'react';
import { applications, type Application } from '#contract/access/applications';
import { formatTime, t, useMay, useOperation, useWrite } from '#renderer/core';
import {
  Button,
  Card,
  ConfirmDialog,
  Details,
  Loaded,
  Row,
  ShownOnceDialog,
  Stack,
  Text,
  type Closable,
} from '#renderer/ui';
import { CopyButton } from './CopyButton.tsx';

export function SecretDialog({
  name,
  ...dialog
}: Closable<{ name: string; secret: string }>): ReactNode {
  return (
    <ShownOnceDialog {...dialog} title={t('applications.credential.shownTitle', { name })}>
      {t('applications.credential.shownOnce')}
    </ShownOnceDialog>
  );
}

export function CredentialCard({
  application: { applicationId, name },
}: {
  application: Application;
}): ReactNode {
  const write = useWrite();
  const mayReset = useMay()(applications.resetSecret);
  const query = useOperation(applications.credential, { applicationId });
  const [isAsking, setAsking] = useState(false);
  const [secret, setSecret] = useState<string>();
  return (
    <Card title={t('applications.credential.title')}>
      <Loaded query={query}>
        {({ applicationKey, secretEnding: ending, secretSetAt }) => (
          <Stack>
            <Details
              items={[
                [
                  t('applications.credential.key'),
                  <Text key="key" number small>
                    {applicationKey}
                  </Text>,
                ],
                [
                  t('applications.credential.secret'),
                  t('applications.credential.ending', { ending }),
                ],
                [t('applications.credential.setAt'), formatTime(secretSetAt)],
              ]}
            />
            <Row>
              <CopyButton text={applicationKey} label={t('applications.credential.copyKey')} />
              {mayReset && (
                <Button isSmall onPress={() => setAsking(true)}>
                  {t('applications.credential.reset.action')}
                </Button>
              )}
            </Row>
          </Stack>
        )}
      </Loaded>
      {isAsking && (
        <ConfirmDialog
          title={t('applications.credential.reset.title', { name })}
          action={t('applications.credential.reset.action')}
          isDanger
          onClose={() => setAsking(false)}
          onConfirm={async () =>
            setSecret((await write(applications.resetSecret, { applicationId })).applicationSecret)
          }
        >
          {t('applications.credential.reset.body')}
        </ConfirmDialog>
      )}
      {secret && <SecretDialog name={name} secret={secret} onClose={() => setSecret(undefined)} />}
    </Card>
  );
}

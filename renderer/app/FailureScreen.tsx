import { type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import type { Failure } from '#contract/platform/core';
import { t, textOr, useCall, useConsoleState } from '#renderer/core';
import { SupportOnFailure } from '#renderer/features/hosting/updates';
import { RestoreButton } from '#renderer/features/platform/companies';
import { Alert, Button, Details, Gate } from '#renderer/ui';
import styles from './App.module.css';
import { useManual } from './manual/use-manual.tsx';

export default function FailureScreen({
  failure,
  lastLogLines,
}: {
  failure: Failure;
  lastLogLines: string[];
}): ReactNode {
  const call = useCall();
  const { profileFolder, serverAddress, isServerManaged } = useConsoleState();
  const help = useManual('troubleshooting.md#the-console-does-not-start');
  const { error, message } = failure;
  return (
    <Gate
      title={textOr(
        `startUp.${error}.title`,
        t(serverAddress ? 'startUp.server.title' : 'startUp.other.title'),
      )}
      isWide
    >
      <Alert tone="bad">{message}</Alert>
      <p>
        {textOr(
          `startUp.${error}.remedy`,
          t(serverAddress ? 'startUp.server.remedy' : 'startUp.other.remedy'),
        )}
      </p>
      <Details
        items={[
          serverAddress
            ? [t('firstRun.server.address'), serverAddress]
            : [t('startUp.profileFolder'), profileFolder],
        ]}
      />
      {lastLogLines.length > 0 && (
        <pre className={styles.log} tabIndex={0} role="log" aria-label={t('startUp.log')}>
          {lastLogLines.join('\n')}
        </pre>
      )}
      {help.manual}
      <SupportOnFailure>
        <Button onPress={help.open}>{t('shell.help')}</Button>
        {error === 'databaseMissing' && (
          <Button onPress={() => void call(desktop.retry, { remedy: 'startAfresh' })}>
            {t('startUp.startAfresh')}
          </Button>
        )}
        {error === 'portBusy' && (
          <Button onPress={() => void call(desktop.retry, { remedy: 'anotherPort' })}>
            {t('startUp.anotherPort')}
          </Button>
        )}
        <RestoreButton />
        {serverAddress && !isServerManaged && (
          <Button onPress={() => void call(desktop.forgetServer, {})}>
            {t('signIn.changeServer')}
          </Button>
        )}
        <Button variant="primary" onPress={() => void call(desktop.retry, {})}>
          {t('common.retry')}
        </Button>
      </SupportOnFailure>
    </Gate>
  );
}

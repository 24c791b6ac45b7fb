import { useState, type ReactNode } from 'react';
import { desktop, type UpdateStatus } from '#contract/hosting/desktop';
import { t, useCall, useConsoleState } from '#renderer/core';
import { Alert, Button, ConfirmDialog, Row, Text } from '#renderer/ui';

export function UpdateReady({
  version,
  onLater,
}: {
  version: string;
  onLater?: () => void;
}): ReactNode {
  const call = useCall();
  const { serverAddress } = useConsoleState();
  const [isAsking, setAsking] = useState(false);
  const action = (
    <Row>
      <Button isSmall onPress={() => setAsking(true)}>
        {t('updates.install')}
      </Button>
      {onLater && (
        <Button isSmall variant="quiet" onPress={onLater}>
          {t('updates.later')}
        </Button>
      )}
    </Row>
  );
  return (
    <>
      <Alert tone="info" action={action}>
        {t('updates.ready', { version })}
      </Alert>
      {isAsking && (
        <ConfirmDialog
          title={t('updates.confirmTitle', { version })}
          action={t('updates.install')}
          onConfirm={() => call(desktop.installUpdate, {})}
          onClose={() => setAsking(false)}
        >
          {`${t('updates.confirm')} ${serverAddress ? '' : t('updates.confirmEmbedded')}`}
        </ConfirmDialog>
      )}
    </>
  );
}

export function UpdateLine({ progress }: Pick<UpdateStatus, 'progress'>): ReactNode {
  switch (progress.name) {
    case 'unavailable':
      return <Text muted>{t(`updates.unavailable.${progress.reason}`)}</Text>;
    case 'ready':
      return <UpdateReady version={progress.version} />;
    case 'failed':
      return <Alert tone="bad">{progress.failure.message}</Alert>;
    case 'downloading': {
      const { version, percent } = progress;
      return (
        <Alert tone="info">
          {t('updates.downloading', { version, percent: Math.floor(percent) })}
        </Alert>
      );
    }
    default:
      return (
        <Alert tone={progress.name === 'current' ? 'good' : 'neutral'}>
          {t(`updates.${progress.name}`)}
        </Alert>
      );
  }
}

import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { biometrics } from '#contract/methods/biometrics';
import type { OutputOf } from '#contract/platform/core';
import { t, useCall, usePolling } from '#renderer/core';
import { Alert, Button, Dialog, Row } from '#renderer/ui';
import { AnswerByNumber } from './AnswerByNumber.tsx';
import styles from './Biometrics.module.css';

const pollMs = { inUse: 3000, otherwise: 30_000 };

/** Tells whoever is at a station that some sign-in wants a capture. It names nobody. */
export default function CaptureRequests(): ReactNode {
  const call = useCall();
  const [waiting, setWaiting] = useState<OutputOf<typeof biometrics.waiting>>();
  const [dismissedUpTo, setDismissedUpTo] = useState('');
  const [isOpen, setOpen] = useState(false);
  const newestAt = waiting?.newestAt ?? '';
  const look = (): Promise<void> => call(biometrics.waiting, {}).then(setWaiting);
  usePolling(look, !isOpen, waiting?.isInUse ? pollMs.inUse : pollMs.otherwise);

  if (isOpen) {
    const close = (): void => {
      setWaiting(undefined);
      setOpen(false);
    };
    return (
      <Dialog title={t('bio.requests.title')} onClose={close}>
        <AnswerByNumber onClose={close} />
      </Dialog>
    );
  }
  const actions = (
    <Row gap={1}>
      <Button isSmall onPress={() => setOpen(true)}>
        {t('bio.requests.open')}
      </Button>
      <Button
        isSmall
        variant="quiet"
        icon={X}
        aria-label={t('common.dismiss')}
        onPress={() => setDismissedUpTo(newestAt)}
      />
    </Row>
  );
  return (
    newestAt > dismissedUpTo && (
      <div className={styles.requests}>
        <Alert tone="info" action={actions}>
          {t('bio.requests.waiting')}
        </Alert>
      </div>
    )
  );
}

import { Check, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { t, useCall } from '#renderer/core';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import styles from './Field.module.css';
import { Row, Stack } from './Layout.tsx';

interface ShownOnceProps {
  title: string;
  secret: string;
  onClose: () => void;
  /** What to do with it. */
  children: ReactNode;
}

/** A secret with a Copy button, and the buttons that lead on. */
export function Secret({ secret, children }: { secret: string; children: ReactNode }): ReactNode {
  const call = useCall();
  const [isCopied, setCopied] = useState(false);
  return (
    <>
      <code className={styles.secret}>{secret}</code>
      <Row justify="end">
        <Button
          icon={isCopied ? Check : Copy}
          onPress={() => void call(desktop.copyText, { text: secret }).then(() => setCopied(true))}
        >
          {t(isCopied ? 'common.copied' : 'common.copy')}
        </Button>
        {children}
      </Row>
    </>
  );
}

/** A secret that the service keeps no copy of. */
export function ShownOnceDialog({ title, secret, onClose, children }: ShownOnceProps): ReactNode {
  return (
    <Dialog title={title} onClose={onClose}>
      <Stack>
        <p>{children}</p>
        <Secret secret={secret}>
          <Button variant="primary" onPress={onClose}>
            {t('common.done')}
          </Button>
        </Secret>
      </Stack>
    </Dialog>
  );
}

import { KeySquare, Mail, MessageSquare } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { desktop, type DemoMessage } from '#contract/hosting/desktop';
import type { OutputOf } from '#contract/platform/core';
import { t, useCall, usePolling } from '#renderer/core';
import { Button, Note, notifyFailure, Text } from '#renderer/ui';
import styles from './DemoPanel.module.css';

const bringIntoView = (element: HTMLElement | null): void =>
  void element?.scrollIntoView({ block: 'nearest' });

/** It opens in place, since a dialog may be waiting for the code that is in it. */
function Message({ message: { to, subject, text, link } }: { message: DemoMessage }): ReactNode {
  const call = useCall();
  const [isOpen, setOpen] = useState(false);
  const Icon = to.includes('@') ? Mail : MessageSquare;
  return (
    <>
      <AriaButton
        className={styles.entry}
        aria-expanded={isOpen}
        preventFocusOnPress
        onPress={() => setOpen(!isOpen)}
      >
        <Icon size={16} aria-hidden />
        <span className={styles.lines}>
          <Text small>{subject ?? text}</Text>
          <Note>{to}</Note>
        </span>
      </AriaButton>
      {isOpen && (
        <div className={styles.message} ref={bringIntoView}>
          <p>{text}</p>
          {link && (
            <Button
              isSmall
              onPress={() => void call(desktop.demoOpenLink, { url: link }).catch(notifyFailure)}
            >
              {t('demo.openLink')}
            </Button>
          )}
        </div>
      )}
    </>
  );
}

/** What people would have on them: a token, and their mail and messages. */
export function Pocket(): ReactNode {
  const call = useCall();
  const [pocket, setPocket] = useState<OutputOf<typeof desktop.demoPocket>>();
  usePolling(() => call(desktop.demoPocket, {}).then(setPocket), true, 1000);
  if (!pocket) return null;
  const { token, messages } = pocket;

  return (
    <>
      <section aria-label={t('demo.token')}>
        <h2>{t('demo.token')}</h2>
        <div className={styles.entry} data-disabled>
          <KeySquare size={16} aria-hidden />
          <span>
            <Text strong>{token.code}</Text>
            <Note>{t('demo.tokenNote', token)}</Note>
          </span>
        </div>
      </section>
      <section aria-label={t('demo.messages')}>
        <h2>{t('demo.messages')}</h2>
        {messages.map((message) => (
          <Message key={message.id} message={message} />
        ))}
        {messages.length === 0 && (
          <div className={styles.entry} data-disabled>
            <Note>{t('demo.noMessages')}</Note>
          </div>
        )}
      </section>
    </>
  );
}

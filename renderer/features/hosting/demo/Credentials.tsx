import { KeySquare } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { desktop, type DemoCast } from '#contract/hosting/desktop';
import { t, useCall } from '#renderer/core';
import { Note, notifyFailure, Text } from '#renderer/ui';
import styles from './DemoPanel.module.css';

export function Credentials({ person }: { person: DemoCast['people'][number] }): ReactNode {
  const { userName, fullName: name, password, pin, token } = person;
  const call = useCall();
  const [code, setCode] = useState<string>();
  const title = t('demo.credentials', { name });
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <div className={styles.entry} data-disabled>
        <span>
          <Text small>{t('demo.userName', { userName })}</Text>
          <Text small>{t('demo.password', { password })}</Text>
          {pin && <Text small>{t('demo.pin', { pin })}</Text>}
        </span>
      </div>
      {token && (
        <AriaButton
          className={styles.entry}
          preventFocusOnPress
          onPress={() =>
            void call(desktop.demoPressToken, { userName }).then(setCode, notifyFailure)
          }
        >
          <KeySquare size={16} aria-hidden />
          <span>
            <Text strong>{code ?? t('demo.press')}</Text>
            <Note>{t('demo.ownToken')}</Note>
          </span>
        </AriaButton>
      )}
    </section>
  );
}

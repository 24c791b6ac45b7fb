import { Check, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { t, useCall } from '#renderer/core';
import { Button } from './Button.tsx';
import styles from './CopyList.module.css';
import { notifyFailure } from './Notices.tsx';

/** Values that must be pasted somewhere else. */
export function CopyList({ items }: { items: [label: string, text: string][] }): ReactNode {
  const call = useCall();
  const [copied, setCopied] = useState<string>();
  const copy = (text: string): void =>
    void call(desktop.copyText, { text }).then(() => setCopied(text), notifyFailure);
  return (
    <dl className={styles.list}>
      {items.map(([label, text]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            <code>{text}</code>
            <Button
              variant="quiet"
              isSmall
              icon={copied === text ? Check : Copy}
              aria-label={t(copied === text ? 'common.copiedNamed' : 'common.copyNamed', { label })}
              onPress={() => copy(text)}
            />
          </dd>
        </div>
      ))}
    </dl>
  );
}

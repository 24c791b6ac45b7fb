import { Building2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { t, useConsoleState, useOperator } from '#renderer/core';
import { Alert, Button } from '#renderer/ui';
import styles from './CustomerFrame.module.css';
import { useOperatorActions } from './operator-actions.ts';

/** Frames the whole console while a customer is managed, so that nobody forgets where they are. */
export function CustomerFrame({ children }: { children: ReactNode }): ReactNode {
  const { companyName, hostName } = useOperator().company;
  const { switchBack } = useOperatorActions();
  const { switchEnded } = useConsoleState();
  const [isRead, setRead] = useState(false);
  const dismiss = (
    <Button isSmall onPress={() => setRead(true)}>
      {t('common.dismiss')}
    </Button>
  );
  return (
    <div className={styles.frame} data-switched={switchBack ? true : undefined}>
      {switchBack && (
        <section className={styles.banner} aria-label={t('switching.banner')}>
          <Building2 size={18} aria-hidden />
          <p>
            <strong>{t('switching.managing', { name: companyName, hostName })}</strong>{' '}
            {t('switching.logged')}
          </p>
          <Button isSmall icon={switchBack.icon} onPress={switchBack.run}>
            {switchBack.label}
          </Button>
        </section>
      )}
      {switchEnded && !isRead && (
        <div className={styles.ended}>
          <Alert tone="caution" action={dismiss}>
            {switchEnded.message}
          </Alert>
        </div>
      )}
      <div className={styles.console}>{children}</div>
    </div>
  );
}

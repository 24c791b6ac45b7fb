import type { ReactNode } from 'react';
import { t } from '#renderer/core';
import styles from './Fingerprint.module.css';

/** Four groups to a line, wherever it is shown, so that two screens can be compared line by line. */
export function Fingerprint({ value }: { value: string }): ReactNode {
  return (
    <figure className={styles.fingerprint} aria-label={t('pairing.fingerprint')}>
      {value.replace(/((?:\S+ ){3}\S+) /g, '$1\n')}
    </figure>
  );
}

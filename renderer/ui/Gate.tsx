import type { ReactNode } from 'react';
import mark from '../../assets/icons/lanyard.svg';
import { t } from '../core/index.ts';
import styles from './Gate.module.css';

export function Brand({ hidesName }: { hidesName?: boolean }): ReactNode {
  return (
    <span className={styles.brand}>
      <img src={mark} width={28} height={28} alt={hidesName ? t('product') : ''} />
      {!hidesName && t('product')}
    </span>
  );
}

interface GateProps {
  title: string;
  summary?: ReactNode;
  footer?: ReactNode;
  isWide?: boolean;
  children?: ReactNode;
}

/** The frame of every screen that stands outside the shell. */
export function Gate({ title, summary, footer, isWide, children }: GateProps): ReactNode {
  return (
    <main className={styles.gate}>
      <Brand />
      <div className={styles.panel} data-wide={isWide || undefined}>
        <header>
          <h1>{title}</h1>
          {summary && <p>{summary}</p>}
        </header>
        {children}
      </div>
      {footer}
    </main>
  );
}

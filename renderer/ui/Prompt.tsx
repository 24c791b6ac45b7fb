import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './Prompt.module.css';
import type { Tone } from './Status.tsx';

interface PromptProps {
  icon: LucideIcon;
  tone?: Tone;
  title: string;
  /** What the person must type somewhere else. */
  number?: string | undefined;
  children?: ReactNode;
}

/** Says what is being waited for on another device, or how that ended. */
export function Prompt({
  icon: Icon,
  tone = 'info',
  title,
  number,
  children,
}: PromptProps): ReactNode {
  return (
    <div className={styles.prompt}>
      <div role="status">
        {number ? <b>{number}</b> : <Icon size={24} data-tone={tone} aria-hidden />}
        <strong>{title}</strong>
      </div>
      {children && <p>{children}</p>}
    </div>
  );
}

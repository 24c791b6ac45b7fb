import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './Status.module.css';

export type Tone = 'neutral' | 'info' | 'good' | 'caution' | 'bad';

export function Pill({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <span className={styles.pill} data-tone={tone}>
      {children}
    </span>
  );
}

const alertIcons = {
  neutral: Info,
  info: Info,
  good: CircleCheck,
  caution: TriangleAlert,
  bad: CircleAlert,
};

export function Alert({
  tone,
  action,
  children,
}: {
  tone: Tone;
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const Icon = alertIcons[tone];
  return (
    <div
      className={styles.alert}
      data-tone={tone}
      role={tone === 'bad' || tone === 'caution' ? 'alert' : 'status'}
    >
      <Icon size={16} aria-hidden />
      <div>{children}</div>
      {action && <div className={styles.alertAction}>{action}</div>}
    </div>
  );
}

export interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  hint?: string | undefined;
  /** The next step. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, hint, children }: EmptyStateProps): ReactNode {
  return (
    <div className={styles.empty}>
      <Icon size={20} aria-hidden />
      <strong>{title}</strong>
      {hint && <p>{hint}</p>}
      {children}
    </div>
  );
}

export function Avatar({ name, isLarge }: { name: string; isLarge?: boolean }): ReactNode {
  const letters = name.split(/\s+/).map((word) => Array.from(word)[0] ?? '');
  const initials = [letters[0], letters.length > 1 ? letters.at(-1) : ''].join('').toUpperCase();
  return (
    <span
      className={styles.avatar}
      data-initials={initials}
      data-large={isLarge || undefined}
      aria-hidden
    />
  );
}

import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '#renderer/core';
import { Row, Text } from './Layout.tsx';
import styles from './Steps.module.css';

interface Step {
  label: string;
  state: 'done' | 'current' | 'due' | 'skipped';
  note?: ReactNode;
}

/** How far something has come that happens in a fixed order. */
export function Steps({ steps }: { steps: Step[] }): ReactNode {
  return (
    <ol className={styles.steps}>
      {steps.map(({ label, state, note }, index) => (
        <li key={index} data-state={state} aria-current={state === 'current' ? 'step' : undefined}>
          <Row gap={1}>
            {state === 'done' && <Check size={12} role="img" aria-label={t('common.done')} />}
            <Text strong>{label}</Text>
          </Row>
          {note && <Text muted>{note}</Text>}
        </li>
      ))}
    </ol>
  );
}

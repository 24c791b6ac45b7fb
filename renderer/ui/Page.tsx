import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, type LucideIcon } from 'lucide-react';
import { Children, useId, type ReactNode } from 'react';
import { failureOf } from '#contract/platform/core';
import { t } from '#renderer/core';
import { Button, Spinner } from './Button.tsx';
import { Row, Stack, Text, TwoLines } from './Layout.tsx';
import styles from './Page.module.css';
import { EmptyState, type EmptyStateProps, type Tone } from './Status.tsx';

interface PageProps {
  title: string;
  summary?: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
  isNarrow?: boolean;
  children: ReactNode;
}

export function Page({ title, summary, lead, actions, isNarrow, children }: PageProps): ReactNode {
  return (
    <div className={styles.page} data-narrow={isNarrow || undefined}>
      <div className={styles.heading}>
        {lead}
        <div>
          <h1>{title}</h1>
          {summary && <div className={styles.summary}>{summary}</div>}
        </div>
        <Row>{actions}</Row>
      </div>
      {children}
    </div>
  );
}

export function Split({
  main,
  side,
  below,
}: Record<'main' | 'side' | 'below', ReactNode>): ReactNode {
  return (
    <div className={styles.split}>
      <Stack gap={5}>{main}</Stack>
      <Stack gap={5}>{side}</Stack>
      <Stack gap={5}>{below}</Stack>
    </div>
  );
}

/** Keeps a long form's buttons in view. */
export function ActionBar({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.actionBar}>{children}</div>;
}

interface CardProps {
  title?: string;
  actions?: ReactNode;
  /** For a table or a list, which runs to the card's edges. */
  isFlush?: boolean;
  children: ReactNode;
}

export function Card({ title, actions, isFlush, children }: CardProps): ReactNode {
  const id = useId();
  return (
    <section className={styles.card} aria-labelledby={title && id}>
      {title && (
        <div className={styles.cardHeading}>
          <h2 id={id}>{title}</h2>
          <Row>{actions}</Row>
        </div>
      )}
      <div className={isFlush ? undefined : styles.cardBody}>{children}</div>
    </section>
  );
}

interface ItemListProps {
  isCompact?: true;
  /** Shown in place of a list with no items. */
  firstUse?: EmptyStateProps;
  children: ReactNode;
}

export function ItemList({ isCompact, firstUse, children }: ItemListProps): ReactNode {
  if (firstUse && Children.count(children) === 0) return <EmptyState {...firstUse} />;
  return (
    <ul className={styles.items} data-compact={isCompact}>
      {children}
    </ul>
  );
}

interface ItemProps {
  icon: LucideIcon;
  tone?: Tone;
  title: ReactNode;
  note?: ReactNode;
  /** Its status and actions. */
  children?: ReactNode;
}

export function Item({
  icon: Icon,
  tone = 'neutral',
  title,
  note,
  children,
}: ItemProps): ReactNode {
  return (
    <li>
      <Icon size={16} data-tone={tone} aria-hidden />
      <TwoLines strong note={note}>
        {title}
      </TwoLines>
      {children}
    </li>
  );
}

/** Shows that a query is loading, or why it failed, until it has data for `children`. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (query.error) {
    return (
      <div role="alert">
        <EmptyState
          icon={CircleAlert}
          title={t('common.loadFailed')}
          hint={failureOf(query.error).message}
        >
          <Button onPress={() => void query.refetch()}>{t('common.retry')}</Button>
        </EmptyState>
      </div>
    );
  }
  return (
    <div className={styles.cardBody} role="status">
      <Row justify="center">
        <Spinner />
        <Text muted>{t('common.loading')}</Text>
      </Row>
    </div>
  );
}

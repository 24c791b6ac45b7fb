import type { ReactNode } from 'react';
import { message } from '#contract/platform/core';
import { formatTime, t } from '#renderer/core';
import { FilterChips, TextField, type TableState } from '#renderer/ui';
import styles from './LogFilters.module.css';

/** One that is still being typed is none. The service takes it as a whole day in the company's zone. */
const typedDay = (date: string): string | undefined =>
  /^[12]\d{3}-\d\d-\d\d$/.test(date) ? date : undefined;

export function periodOf(state: TableState): Record<'startDate' | 'endDate', string | undefined> {
  return {
    startDate: typedDay(state.filter('from')),
    endDate: typedDay(state.filter('to')),
  };
}

interface LogFiltersProps {
  state: TableState;
  /** The label of each other filter that is set, by its name in the URL. */
  inForce: Record<string, string | undefined>;
  /** The fields that follow the two dates. */
  children?: ReactNode;
}

export function LogFilters({ state, inForce, children }: LogFiltersProps): ReactNode {
  const { startDate, endDate } = periodOf(state);
  const isBackwards = !!startDate && !!endDate && startDate > endDate;
  const date = (name: 'from' | 'to') => ({
    label: t(`audit.filters.${name}`),
    type: 'date' as const,
    value: state.filter(name),
    onChange: (value: string) => state.setFilter(name, value),
  });
  const labels = {
    from: startDate && `${t('audit.filters.from')} ${formatTime(startDate, 'date')}`,
    to: endDate && `${t('audit.filters.to')} ${formatTime(endDate, 'date')}`,
    ...inForce,
  };
  const chips = Object.entries(labels).flatMap(([name, label]) =>
    label ? [{ label, onRemove: () => state.setFilters({ [name]: '', [`${name}Name`]: '' }) }] : [],
  );

  return (
    <>
      <div className={styles.filters}>
        <TextField
          {...date('from')}
          error={isBackwards ? message('fields', 'dateOrder') : undefined}
        />
        <TextField {...date('to')} />
        {children}
      </div>
      <FilterChips chips={chips} />
    </>
  );
}

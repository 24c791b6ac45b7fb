import type { ReactNode } from 'react';
import { message } from '../../../contract/core/index.ts';
import { formatTime, t } from '../../core/index.ts';
import { FilterChips, TextField, type TableState } from '../../ui/index.ts';
import styles from './LogFilters.module.css';

/** A date is a whole day on this computer's clock. One that is still being typed is none. */
function instant(date: string, timeOfDay: string): string | undefined {
  return /^[12]\d{3}-\d\d-\d\d$/.test(date)
    ? new Date(`${date}T${timeOfDay}`).toISOString()
    : undefined;
}

export function periodOf(state: TableState): Record<'startDate' | 'endDate', string | undefined> {
  return {
    startDate: instant(state.filter('from'), '00:00'),
    endDate: instant(state.filter('to'), '23:59:59.999'),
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

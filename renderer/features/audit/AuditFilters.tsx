import type { ReactNode } from 'react';
import type { audit } from '../../../contract/audit/index.ts';
import {
  auditEvents,
  message,
  type AuditEvent,
  type InputOf,
} from '../../../contract/core/index.ts';
import { formatTime, t, useMay } from '../../core/index.ts';
import { FilterChips, SelectField, TextField, type TableState } from '../../ui/index.ts';
import { PersonPicker } from '../users/index.ts';
import styles from './AuditFilters.module.css';
import { eventName } from './describe.ts';

const events = Object.keys(auditEvents) as AuditEvent[];
const outcomes = ['success', 'failure'] as const;
const any = 'any';

/** A date is a whole day on this computer's clock. One that is still being typed is none. */
function instant(date: string, timeOfDay: string): string | undefined {
  return /^[12]\d{3}-\d\d-\d\d$/.test(date)
    ? new Date(`${date}T${timeOfDay}`).toISOString()
    : undefined;
}

const isBackwards = ({ startDate, endDate }: InputOf<typeof audit.list>): boolean =>
  !!startDate && !!endDate && startDate > endDate;

export function auditFilterOf(state: TableState): InputOf<typeof audit.list> {
  return {
    startDate: instant(state.filter('from'), '00:00'),
    endDate: instant(state.filter('to'), '23:59:59.999'),
    event: events.find((event) => event === state.filter('event')),
    outcome: outcomes.find((outcome) => outcome === state.filter('outcome')),
    actorId: state.filter('actor') || undefined,
    subjectId: state.filter('subject') || undefined,
    before: state.before,
  };
}

export function filterBy(
  state: TableState,
  party: 'actor' | 'subject',
  id: string,
  name: string,
): void {
  state.setFilters({ [party]: id, [`${party}Name`]: name });
}

export function AuditFilters({ state }: { state: TableState }): ReactNode {
  const filter = auditFilterOf(state);
  const mayPick = useMay()('users.view');
  const choice = (name: 'event' | 'outcome') => ({
    label: t(`audit.${name}`),
    value: filter[name] ?? any,
    onChange: (value: string) => state.setFilter(name, value === any ? '' : value),
  });
  const date = (name: 'from' | 'to') => ({
    label: t(`audit.filters.${name}`),
    type: 'date' as const,
    value: state.filter(name),
    onChange: (value: string) => state.setFilter(name, value),
  });
  const eventOptions = events
    .map((value) => ({ value, label: eventName(value) }))
    .sort((a, b) => a.label.localeCompare(b.label));

  const inForce = {
    from: filter.startDate && `${t('audit.filters.from')} ${formatTime(filter.startDate, 'date')}`,
    to: filter.endDate && `${t('audit.filters.to')} ${formatTime(filter.endDate, 'date')}`,
    event: filter.event && eventName(filter.event),
    outcome: filter.outcome && t(`audit.outcomes.${filter.outcome}`),
    actor: filter.actorId && `${t('audit.actor')} ${state.filter('actorName')}`,
    subject: filter.subjectId && `${t('audit.subject')} ${state.filter('subjectName')}`,
  };
  const chips = Object.entries(inForce).flatMap(([name, label]) =>
    label ? [{ label, onRemove: () => state.setFilters({ [name]: '', [`${name}Name`]: '' }) }] : [],
  );

  return (
    <>
      <div className={styles.filters}>
        <TextField
          {...date('from')}
          error={isBackwards(filter) ? message('fields', 'dateOrder') : undefined}
        />
        <TextField {...date('to')} />
        <SelectField
          {...choice('event')}
          options={[{ value: any, label: t('audit.filters.any') }, ...eventOptions]}
        />
        <SelectField
          {...choice('outcome')}
          options={[
            { value: any, label: t('audit.filters.any') },
            ...outcomes.map((value) => ({ value, label: t(`audit.outcomes.${value}`) })),
          ]}
        />
        {mayPick &&
          (['actor', 'subject'] as const).map((party) => (
            <PersonPicker
              key={party}
              label={t(`audit.${party}`)}
              isFilter
              onPick={(user) => filterBy(state, party, user.uniqueUserId, user.fullName)}
            />
          ))}
      </div>
      <FilterChips chips={chips} />
    </>
  );
}

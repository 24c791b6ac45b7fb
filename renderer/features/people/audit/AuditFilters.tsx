import type { ReactNode } from 'react';
import type { audit } from '#contract/people/audit';
import { auditEvents, type AuditEvent, type InputOf } from '#contract/platform/core';
import { t, useMay } from '#renderer/core';
import { PersonPicker } from '#renderer/features/people/users';
import { SelectField, type TableState } from '#renderer/ui';
import { eventName } from './describe.ts';
import { LogFilters, periodOf } from './LogFilters.tsx';

const events = Object.keys(auditEvents) as AuditEvent[];
const outcomes = ['success', 'failure'] as const;
const any = 'any';

export function auditFilterOf(state: TableState): InputOf<typeof audit.list> {
  return {
    ...periodOf(state),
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

export function AuditFilters({
  state,
  among = events,
}: {
  state: TableState;
  among?: AuditEvent[] | undefined;
}): ReactNode {
  const filter = auditFilterOf(state);
  const mayPick = useMay()('users.view');
  const choice = (name: 'event' | 'outcome') => ({
    label: t(`audit.${name}`),
    value: filter[name] ?? any,
    onChange: (value: string) => state.setFilter(name, value === any ? '' : value),
  });
  const eventOptions = among
    .map((value) => ({ value, label: eventName(value) }))
    .sort((a, b) => a.label.localeCompare(b.label));

  const inForce = {
    event: filter.event && eventName(filter.event),
    outcome: filter.outcome && t(`audit.outcomes.${filter.outcome}`),
    actor: filter.actorId && `${t('audit.actor')} ${state.filter('actorName')}`,
    subject: filter.subjectId && `${t('audit.subject')} ${state.filter('subjectName')}`,
  };

  return (
    <LogFilters state={state} inForce={inForce}>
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
    </LogFilters>
  );
}

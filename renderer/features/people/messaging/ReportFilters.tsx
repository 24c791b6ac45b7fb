import type { ReactNode } from 'react';
import { channel, messageKind, messageState, type messaging } from '#contract/people/messaging';
import { message, type InputOf } from '#contract/platform/core';
import { formatTime, t } from '#renderer/core';
import { FilterChips, SearchBox, SelectField, TextField, type TableState } from '#renderer/ui';
import styles from './Messaging.module.css';

const any = 'any';

export function reportFilterOf(state: TableState): InputOf<typeof messaging.report> {
  // Once it has been typed to its end.
  const day = (name: string): string | undefined =>
    /^2\d{3}-\d\d-\d\d$/.exec(state.filter(name))?.[0];
  return {
    search: state.filter('search') || undefined,
    state: messageState.safeParse(state.filter('state')).data,
    channel: channel.safeParse(state.filter('channel')).data,
    kind: messageKind.safeParse(state.filter('kind')).data,
    startDate: day('from'),
    endDate: day('to'),
  };
}

export function ReportFilters({ state }: { state: TableState }): ReactNode {
  const filter = reportFilterOf(state);
  const choices = [
    {
      name: 'state' as const,
      label: t('messaging.report.state'),
      options: messageState.options.map((value) => ({
        value,
        label: t(`messaging.report.states.${value}`),
      })),
    },
    {
      name: 'channel' as const,
      label: t('messaging.report.channel'),
      options: channel.options.map((value) => ({ value, label: t(`messaging.channels.${value}`) })),
    },
    {
      name: 'kind' as const,
      label: t('messaging.report.message'),
      options: messageKind.options.map((value) => ({
        value,
        label: t(`messaging.kinds.${value}`),
      })),
    },
  ];
  const dates = [
    { name: 'from', label: t('audit.filters.from'), time: filter.startDate },
    { name: 'to', label: t('audit.filters.to'), time: filter.endDate },
  ];
  const isBackwards = Date.parse(filter.startDate ?? '') > Date.parse(filter.endDate ?? '');
  const chips = [
    ...dates.map(({ name, label, time }) => ({
      name,
      label: time && `${label} ${formatTime(time, 'date')}`,
    })),
    ...choices.map(({ name, options }) => ({
      name,
      label: options.find(({ value }) => value === filter[name])?.label,
    })),
  ].flatMap(({ name, label }) =>
    label ? [{ label, onRemove: () => state.setFilter(name, '') }] : [],
  );

  return (
    <>
      <SearchBox
        label={t('messaging.report.search')}
        placeholder={t('messaging.report.searchHint')}
        {...state.search}
      />
      <div className={styles.filters}>
        {dates.map(({ name, label }) => (
          <TextField
            key={name}
            type="date"
            label={label}
            value={state.filter(name)}
            onChange={(date) => state.setFilter(name, date)}
            error={name === 'from' && isBackwards ? message('fields', 'dateOrder') : undefined}
          />
        ))}
        {choices.map(({ name, label, options }) => (
          <SelectField<string>
            key={name}
            label={label}
            value={filter[name] ?? any}
            onChange={(value) => state.setFilter(name, value === any ? '' : value)}
            options={[{ value: any, label: t('audit.filters.any') }, ...options]}
          />
        ))}
      </div>
      <FilterChips chips={chips} />
    </>
  );
}

import type { ReactNode } from 'react';
import { accountStatus, type customers } from '#contract/hosting/customers';
import { companyStatus } from '#contract/platform/companies';
import { message, type InputOf } from '#contract/platform/core';
import { planStateName } from '#contract/platform/plans';
import { formatTime, t } from '#renderer/core';
import { periodOf } from '#renderer/features/people/audit';
import {
  Columns,
  FilterChips,
  FormDialog,
  SelectField,
  TextField,
  useForm,
  type Closable,
  type TableState,
} from '#renderer/ui';

export function filterOf(table: TableState) {
  return {
    ...periodOf(table),
    isLastDay: table.filter('lastDay') !== '',
    companyName: table.filter('companyName'),
    hostName: table.filter('hostName'),
    status: companyStatus.safeParse(table.filter('status')).data,
    accountStatus: accountStatus.safeParse(table.filter('accountStatus')).data,
    page: table.page,
  } satisfies InputOf<typeof customers.list>;
}

export function SearchChips({ table }: { table: TableState }): ReactNode {
  const { startDate, endDate, status, ...filter } = filterOf(table);
  const values = {
    from: startDate && formatTime(startDate, 'date'),
    to: endDate && formatTime(endDate, 'date'),
    companyName: filter.companyName,
    hostName: filter.hostName,
    status: status && t(`accounts.statuses.${status}`),
    accountStatus: filter.accountStatus && planStateName(filter.accountStatus),
  };
  const chips = (Object.keys(values) as (keyof typeof values)[])
    .filter((name) => values[name])
    .map((name) => ({
      label: `${t(`accounts.search.${name}`)}: ${values[name] ?? ''}`,
      onRemove: () => table.setFilter(name, ''),
    }));
  return <FilterChips chips={chips} />;
}

function dateProblem(date: string): string | undefined {
  if (!date) return undefined;
  if (!/^[12]\d{3}-\d\d-\d\d$/.test(date)) return t('accounts.search.invalidDate');
  return new Date(`${date}T00:00`) > new Date() ? t('accounts.search.futureDate') : undefined;
}

/** A select cannot hold an empty value. */
const any = 'any';

export function SearchDialog({ table, onClose }: Closable<{ table: TableState }>): ReactNode {
  const { companyName, hostName, ...filter } = filterOf(table);
  const form = useForm<
    Record<'from' | 'to' | 'companyName' | 'hostName' | 'status' | 'accountStatus', string>
  >({
    initial: {
      ...{ from: table.filter('from'), to: table.filter('to'), companyName, hostName },
      ...{ status: filter.status ?? any, accountStatus: filter.accountStatus ?? any },
    },
    check: ({ from, to }) => ({
      from: dateProblem(from) ?? (to && from > to ? message('fields', 'dateOrder') : undefined),
      to: dateProblem(to),
    }),
    submit({ status, accountStatus: state, ...typed }) {
      const chosen = {
        status: status === any ? '' : status,
        accountStatus: state === any ? '' : state,
      };
      table.setFilters({ ...typed, ...chosen });
      return Promise.resolve(onClose());
    },
  });
  const field = (name: keyof typeof form.values) => ({
    ...form.field(name),
    label: t(`accounts.search.${name}`),
  });
  return (
    <FormDialog
      {...{ form, onClose }}
      title={t('accounts.search.title')}
      action={t('accounts.search.apply')}
      isWide
    >
      <Columns>
        <TextField {...field('from')} type="date" />
        <TextField {...field('to')} type="date" />
        <TextField {...field('companyName')} autoFocus />
        <TextField {...field('hostName')} />
        <SelectField
          {...field('status')}
          options={[
            { value: any, label: t('accounts.search.inUse') },
            ...companyStatus.options.map((value) => ({
              value,
              label: t(`accounts.statuses.${value}`),
            })),
          ]}
        />
        <SelectField
          {...field('accountStatus')}
          options={[
            { value: any, label: t('accounts.search.all') },
            ...accountStatus.options.map((value) => ({ value, label: planStateName(value) })),
          ]}
        />
      </Columns>
    </FormDialog>
  );
}

import type { ReactNode } from 'react';
import type { Customer } from '#contract/hosting/customers';
import { planStateName, unlimited } from '#contract/platform/plans';
import { formatNumber, formatTime, t } from '#renderer/core';
import { Pill, TwoLines, type TableColumn } from '#renderer/ui';

const tones = { active: 'good', inactive: 'caution', deleted: 'bad' } as const;

export function StatusPill({ companyStatus }: Pick<Customer, 'companyStatus'>): ReactNode {
  return <Pill tone={tones[companyStatus]}>{t(`accounts.statuses.${companyStatus}`)}</Pill>;
}

function statusNote({ companyStatus, restorableUntil, awaitsOwner }: Customer): string | false {
  if (companyStatus !== 'deleted') return awaitsOwner && t('accounts.awaitsOwner');
  if (!restorableUntil) return t('accounts.erased');
  return t('accounts.restorableUntil', { date: formatTime(restorableUntil, 'date') });
}

/** On two lines, or nine columns would not fit. */
function DateAndTime({ iso }: { iso: string }): ReactNode {
  const [date, ...time] = formatTime(iso, 'second').split(' ');
  return <TwoLines note={time.join(' ')}>{date}</TwoLines>;
}

export function customerColumns({ isOperator }: { isOperator: boolean }): TableColumn<Customer>[] {
  const mspColumn: TableColumn<Customer> = {
    header: t('accounts.msp'),
    cell: ({ companyType }) => t(companyType === 'Msp' ? 'accounts.yes' : 'accounts.no'),
  };
  return [
    {
      header: t('accounts.companyName'),
      cell: ({ companyName, msp }) => (
        <TwoLines strong note={isOperator && msp && t('accounts.via', msp)}>
          {companyName}
        </TwoLines>
      ),
    },
    {
      header: t('accounts.hostName'),
      cell: ({ hostName, customHost }) => <TwoLines note={customHost}>{hostName}</TwoLines>,
    },
    ...(isOperator ? [mspColumn] : []),
    {
      header: t('accounts.status'),
      noWrap: true,
      cell: (row) => (
        <TwoLines note={statusNote(row)}>
          <StatusPill {...row} />
        </TwoLines>
      ),
    },
    {
      header: t('accounts.accountStatus'),
      cell: ({ accountStatus }) => planStateName(accountStatus),
    },
    {
      header: t('accounts.licensedUsers'),
      cell: ({ licensedUsers }) =>
        licensedUsers === unlimited ? t('accounts.unlimited') : formatNumber(licensedUsers),
    },
    {
      header: t('accounts.created'),
      noWrap: true,
      cell: ({ createDate }) => <DateAndTime iso={createDate} />,
    },
    {
      header: t('accounts.expiry'),
      noWrap: true,
      cell: ({ expiryDate }) =>
        expiryDate ? <DateAndTime iso={`${expiryDate}T00:00Z`} /> : t('accounts.never'),
    },
  ];
}

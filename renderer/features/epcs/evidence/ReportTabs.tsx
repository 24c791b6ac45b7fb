import { Stethoscope, UserRoundCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { evidence, type EnrollerLine, type PhysicianLine } from '#contract/epcs';
import { paths } from '#contract/platform/core';
import { formatNumber, formatTime, t, useRows } from '#renderer/core';
import { LogFilters, periodOf } from '#renderer/features/people/audit';
import { DataTable, Pill, Text, TwoLines, useTableState, type TableColumn } from '#renderer/ui';
import { StatePill } from '../own/standing.tsx';

const nothing = <Text muted>—</Text>;

const physicianColumns: TableColumn<PhysicianLine>[] = [
  {
    header: t('roster.prescriber'),
    cell: ({ fullName, userName }) => (
      <TwoLines strong note={userName}>
        {fullName}
      </TwoLines>
    ),
  },
  { header: t('epcs.fields.emrId'), cell: ({ emrId }) => emrId ?? nothing },
  {
    header: t('roster.standing'),
    cell: ({ state }) => (state ? <StatePill state={state} /> : nothing),
  },
  {
    header: t('evidence.lastCheck'),
    noWrap: true,
    cell: ({ lastCheckAt }) => (lastCheckAt ? formatTime(lastCheckAt) : nothing),
  },
  {
    header: t('evidence.mismatch'),
    cell: ({ mismatch }) =>
      mismatch ? <Pill tone="caution">{t(`evidence.mismatches.${mismatch}`)}</Pill> : nothing,
  },
];

export function PhysiciansTab(): ReactNode {
  const navigate = useNavigate();
  const table = useTableState();
  return (
    <DataTable
      label={t('evidence.tabs.physicians')}
      query={useRows(evidence.physicians, { page: table.page })}
      columns={physicianColumns}
      idOf={({ uniqueUserId }) => uniqueUserId}
      onOpen={({ uniqueUserId, state }) =>
        void navigate((state ? paths.prescriber : paths.person)(uniqueUserId))
      }
      state={table}
      firstUse={{ icon: Stethoscope, title: t('roster.none') }}
    />
  );
}

const enrollerColumns: TableColumn<EnrollerLine>[] = [
  {
    header: t('evidence.enroller'),
    cell: ({ fullName, holdsSeat }) => (
      <TwoLines strong note={!holdsSeat && t('evidence.unseated')}>
        {fullName}
      </TwoLines>
    ),
  },
  ...(['proofed', 'attested', 'unfinished', 'active'] as const).map((id) => ({
    header: t(`evidence.tallies.${id}`),
    cell: (line: EnrollerLine) => formatNumber(line[id]),
  })),
];

export function EnrollersTab(): ReactNode {
  const table = useTableState();
  const query = useRows(evidence.enrollers, { ...periodOf(table), page: table.page });
  return (
    <>
      <LogFilters state={table} inForce={{}} />
      <DataTable
        label={t('evidence.tabs.enrollers')}
        query={query}
        columns={enrollerColumns}
        idOf={({ uniqueUserId }) => uniqueUserId}
        state={table}
        firstUse={{ icon: UserRoundCheck, title: t('evidence.noEnrollers') }}
      />
    </>
  );
}

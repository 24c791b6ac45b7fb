import { CalendarClock } from 'lucide-react';
import type { ReactNode } from 'react';
import { message } from '#contract/platform/core';
import { attendance, desktopAccess, type Attendance } from '#contract/sync/devices';
import { formatTime, t, useMay, useRows } from '#renderer/core';
import { LogFilters, periodOf } from '#renderer/features/people/audit';
import { PersonPicker } from '#renderer/features/people/users';
import {
  DataTable,
  ExportMenu,
  Page,
  Pill,
  SelectField,
  Text,
  TwoLines,
  useTableState,
  type TableColumn,
  type TableState,
} from '#renderer/ui';
import { formatMinutes, noGroup, orDash, useGroupOptions } from './describe.tsx';

const columns: TableColumn<Attendance>[] = [
  {
    header: t('attendance.person'),
    cell: ({ fullName, department, userName }) => (
      <TwoLines strong note={department ?? userName}>
        {fullName}
      </TwoLines>
    ),
  },
  { header: t('devices.kinds.workstation'), cell: ({ deviceName }) => deviceName },
  {
    header: t('attendance.tappedIn'),
    noWrap: true,
    cell: ({ tappedInAt }) => formatTime(tappedInAt),
  },
  {
    header: t('attendance.left'),
    noWrap: true,
    cell({ leftAt, ending }) {
      const how = t(`attendance.endings.${ending}`);
      if (leftAt) return <TwoLines note={how}>{formatTime(leftAt)}</TwoLines>;
      return <Pill tone={ending === 'present' ? 'good' : 'caution'}>{how}</Pill>;
    },
  },
  {
    header: t('attendance.time'),
    noWrap: true,
    cell: ({ minutes }) => orDash(minutes === null ? null : formatMinutes(minutes)),
  },
];

function GroupFilter({ state }: { state: TableState }): ReactNode {
  const options = useGroupOptions(t('audit.filters.any'));
  const choose = (value: string): void => {
    const chosen = options.find((option) => option.value === value && value !== noGroup);
    state.setFilters({ group: chosen?.value ?? '', groupName: chosen?.label ?? '' });
  };
  return (
    <SelectField
      label={t('devices.fields.workstationGroup')}
      value={state.filter('group') || noGroup}
      onChange={choose}
      options={options}
    />
  );
}

export default function AttendancePage(): ReactNode {
  const may = useMay();
  const state = useTableState();
  const filter = {
    ...periodOf(state),
    uniqueUserId: state.filter('person') || undefined,
    workstationGroupId: state.filter('group') || undefined,
  };
  const list = attendance.report;
  const query = useRows(list, { ...filter, page: state.page });
  const title = message('menu', 'attendance');
  return (
    <Page
      title={title}
      summary={t('attendance.summary')}
      actions={<ExportMenu {...{ list, filter }} />}
    >
      <LogFilters
        state={state}
        inForce={{ person: state.filter('personName'), group: state.filter('groupName') }}
      >
        {may('users.view') && (
          <PersonPicker
            label={t('attendance.person')}
            isFilter
            onPick={(user) =>
              state.setFilters({ person: user.uniqueUserId, personName: user.fullName })
            }
          />
        )}
        {may(desktopAccess.groups) && <GroupFilter state={state} />}
      </LogFilters>
      {!!query.data?.total && (
        <Text muted>
          {t('attendance.total', {
            count: query.data.total,
            time: formatMinutes(query.data.totalMinutes),
          })}
        </Text>
      )}
      <DataTable
        {...{ query, columns }}
        label={title}
        idOf={(visit) => visit.visitId}
        state={state}
        firstUse={{
          icon: CalendarClock,
          title: t('attendance.none'),
          hint: t('attendance.noneHint'),
        }}
      />
    </Page>
  );
}

import { Handshake } from 'lucide-react';
import type { ReactNode } from 'react';
import { delegations, delegationState, type Delegation } from '#contract/access/delegations';
import { message } from '#contract/platform/core';
import { t, useMay, useRows } from '#renderer/core';
import {
  Columns,
  DataTable,
  ExportMenu,
  NewButton,
  Page,
  Row,
  SearchBox,
  SelectField,
  TwoLines,
  useTableState,
  type TableColumn,
} from '#renderer/ui';
import { applicationsOf, datesOf, StatePill, useDelegationTasks } from './own/parts.tsx';

const columnsWith = (menuFor: (row: Delegation) => ReactNode): TableColumn<Delegation>[] => [
  {
    header: t('delegations.from'),
    cell: ({ fullName, arrangedBy: name }) => (
      <TwoLines strong note={name && t('delegating.arrangedBy', { name })}>
        {fullName}
      </TwoLines>
    ),
  },
  {
    header: t('delegations.to'),
    cell: ({ delegate: { kind, name } }) => (
      <TwoLines note={kind === 'group' && t('delegating.group')}>{name}</TwoLines>
    ),
  },
  {
    header: t('delegating.applications'),
    cell: (row) => <TwoLines note={row.reason}>{applicationsOf(row)}</TwoLines>,
  },
  { header: t('delegations.dates'), noWrap: true, cell: datesOf },
  {
    header: t('delegations.state'),
    noWrap: true,
    cell: (row) => (
      <Row justify="between">
        <StatePill state={row.state} />
        {menuFor(row)}
      </Row>
    ),
  },
];

const any = 'any';

export default function DelegationsPage(): ReactNode {
  const may = useMay();
  const table = useTableState();
  const filter = {
    search: table.filter('search'),
    state: delegationState.safeParse(table.filter('state')).data,
    page: table.page,
  };
  const query = useRows(delegations.list, filter);
  const mayEnd = may('applications.edit');
  const mayEdit = mayEnd && may('users.resetPassword');
  const { add, menuFor, dialog } = useDelegationTasks({ isForAnother: true, mayEdit });
  const title = message('menu', 'delegations');
  const actions = (
    <>
      <ExportMenu list={delegations.list} filter={filter} />
      {mayEdit && <NewButton label={t('delegating.add')} onPress={add} />}
    </>
  );
  return (
    <Page title={title} summary={t('delegations.summary')} actions={actions}>
      <Columns>
        <SearchBox
          label={t('delegations.search')}
          placeholder={t('delegations.searchHint')}
          {...table.search}
        />
        <SelectField
          label={t('delegations.state')}
          hidesLabel
          value={filter.state ?? any}
          onChange={(value) => table.setFilter('state', value === any ? '' : value)}
          options={[
            { value: any, label: t('delegations.anyState') },
            ...delegationState.options.map((value) => ({
              value,
              label: t(`delegating.states.${value}`),
            })),
          ]}
        />
      </Columns>
      <DataTable
        label={title}
        query={query}
        columns={columnsWith((row) => mayEnd && menuFor(row))}
        idOf={({ delegationId }) => delegationId}
        state={table}
        firstUse={{
          icon: Handshake,
          title: t('delegations.none'),
          hint: t('delegations.noneHint'),
        }}
      />
      {dialog}
    </Page>
  );
}

import { History, Monitor } from 'lucide-react';
import type { ReactNode } from 'react';
import { directories, type Run, type Workstation } from '#contract/sync/directories';
import { formatTime, t, useRows } from '#renderer/core';
import {
  DataTable,
  ExportMenu,
  Pill,
  Row,
  SearchBox,
  TwoLines,
  useTableState,
  type TableColumn,
} from '#renderer/ui';
import { changesOf, RunStatus } from './describe.tsx';

const runColumns: TableColumn<Run>[] = [
  {
    header: t('directories.started'),
    noWrap: true,
    cell: ({ startedAt, kind, startedBy }) => (
      <TwoLines note={`${t(`directories.runKinds.${kind}`)} · ${startedBy}`}>
        {formatTime(startedAt)}
      </TwoLines>
    ),
  },
  {
    header: t('directories.changes'),
    isWide: true,
    cell: (run) => run.endedAt && <TwoLines note={run.problem}>{changesOf(run)}</TwoLines>,
  },
  { header: t('directories.status'), cell: (run) => <RunStatus run={run} /> },
];

export function RunsTable({
  directoryId,
  onOpen,
}: {
  directoryId: string;
  onOpen: (runId: string) => void;
}): ReactNode {
  const table = useTableState();
  const title = t('directories.tabs.log');
  return (
    <DataTable
      title={title}
      actions={<ExportMenu list={directories.runs} filter={{ directoryId }} isSmall />}
      label={title}
      query={useRows(directories.runs, { directoryId, page: table.page })}
      columns={runColumns}
      idOf={({ runId }) => runId}
      onOpen={({ runId }) => onOpen(runId)}
      state={table}
      firstUse={{
        icon: History,
        title: t('directories.never'),
        hint: t('directories.neverHint'),
      }}
    />
  );
}

const computerColumns: TableColumn<Workstation>[] = [
  {
    header: t('directories.computers.one'),
    cell: ({ name, dnsName }) => (
      <TwoLines strong note={dnsName}>
        {name}
      </TwoLines>
    ),
  },
  { header: t('directories.computers.system'), cell: ({ system }) => system },
  {
    header: t('directories.status'),
    cell: ({ isActive }) => (
      <Pill tone={isActive ? 'good' : 'neutral'}>
        {t(isActive ? 'users.states.active' : 'users.states.inactive')}
      </Pill>
    ),
  },
];

export function ComputersTable({ directoryId }: { directoryId: string }): ReactNode {
  const table = useTableState();
  const [search, label] = [table.filter('search'), t('directories.computers.search')];
  const query = useRows(directories.workstations, { directoryId, search, page: table.page });
  return (
    <>
      <Row justify="between">
        <SearchBox label={label} placeholder={label} {...table.search} />
        <ExportMenu list={directories.workstations} filter={{ directoryId, search }} />
      </Row>
      <DataTable
        label={t('directories.tabs.computers')}
        query={query}
        columns={computerColumns}
        idOf={({ workstationId }) => workstationId}
        state={table}
        firstUse={{ icon: Monitor, title: t('directories.computers.none') }}
      />
    </>
  );
}

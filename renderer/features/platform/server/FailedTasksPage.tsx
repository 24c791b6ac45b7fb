import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { server, type FailedTask } from '#contract/platform/server';
import { formatTime, t, textOr, useOperation } from '#renderer/core';
import {
  Card,
  EmptyState,
  Loaded,
  Page,
  RowsTable,
  TwoLines,
  type TableColumn,
} from '#renderer/ui';

const columns: TableColumn<FailedTask>[] = [
  {
    header: t('tasks.task'),
    cell: ({ task, companyName }) => (
      <TwoLines strong note={companyName}>
        {textOr(`tasks.names.${task}`, t('tasks.other'))}
      </TwoLines>
    ),
  },
  {
    header: t('tasks.failedAt'),
    noWrap: true,
    cell: ({ since, failedAt }) => (
      <TwoLines note={since !== failedAt && t('tasks.since', { time: formatTime(since) })}>
        {formatTime(failedAt)}
      </TwoLines>
    ),
  },
  {
    header: t('tasks.cause'),
    cell: ({ cause, detail }) => <TwoLines note={detail}>{cause}</TwoLines>,
  },
];

export function FailedTasksCard({ title }: { title?: string }): ReactNode {
  const query = useOperation(server.failedTasks, {}, { everyMs: 5000 });
  return (
    <Card title={title} isFlush>
      <Loaded query={query}>
        {({ rows }) =>
          rows.length > 0 ? (
            <RowsTable
              label={t('tasks.title')}
              columns={columns}
              idOf={({ hostName, task }) => `${hostName}/${task}`}
              items={rows}
            />
          ) : (
            <EmptyState icon={CircleCheck} title={t('tasks.none')} />
          )
        }
      </Loaded>
    </Card>
  );
}

export default function FailedTasksPage(): ReactNode {
  return (
    <Page title={t('tasks.title')} summary={t('tasks.summary')}>
      <FailedTasksCard />
    </Page>
  );
}

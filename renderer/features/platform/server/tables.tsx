import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Instance, ServerJob } from '#contract/platform/server';
import { formatNumber, formatTime, t, textOr } from '#renderer/core';
import { Card, EmptyState, Pill, RowsTable, TwoLines, type TableColumn } from '#renderer/ui';

const instanceColumns: TableColumn<Instance>[] = [
  {
    header: t('server.instance'),
    cell: ({ name, isThisOne }) => (
      <TwoLines strong note={isThisOne && t('server.thisInstance')}>
        {name}
      </TwoLines>
    ),
  },
  { header: t('server.version'), cell: ({ version }) => version },
  { header: t('server.started'), cell: ({ startedAt }) => formatTime(startedAt) },
  {
    header: t('server.state'),
    cell: ({ isAnswering, seenAt }) => (
      <TwoLines note={!isAnswering && t('server.lastHeard', { time: formatTime(seenAt) })}>
        <Pill tone={isAnswering ? 'good' : 'bad'}>
          {t(isAnswering ? 'server.answering' : 'server.silent')}
        </Pill>
      </TwoLines>
    ),
  },
];

export function InstancesCard({ instances }: { instances: Instance[] }): ReactNode {
  const title = t('server.instances');
  return (
    <Card title={title} isFlush>
      <RowsTable
        label={title}
        columns={instanceColumns}
        idOf={(row) => row.name}
        items={instances}
      />
    </Card>
  );
}

const jobTones = {
  waiting: 'neutral',
  running: 'info',
  done: 'good',
  failed: 'bad',
  cancelled: 'neutral',
} as const;

function progressOf({ done, total, state }: ServerJob): string | undefined {
  if (state !== 'running' || !total) return undefined;
  return t('server.progress', { done: formatNumber(done), total: formatNumber(total) });
}

const jobColumns: TableColumn<ServerJob>[] = [
  {
    header: t('server.job'),
    cell: ({ kind, companyName }) => (
      <TwoLines strong note={companyName}>
        {textOr(`server.kinds.${kind}`, t('server.otherKind'))}
      </TwoLines>
    ),
  },
  { header: t('server.started'), cell: ({ startedAt }) => formatTime(startedAt) },
  {
    header: t('server.state'),
    cell: (job) => (
      <TwoLines
        note={
          job.error
            ? textOr(`server.failures.${job.error}`, t('server.otherFailure'))
            : progressOf(job)
        }
      >
        <Pill tone={jobTones[job.state]}>{t(`server.jobStates.${job.state}`)}</Pill>
      </TwoLines>
    ),
  },
];

export function JobsCard({ jobs }: { jobs: ServerJob[] }): ReactNode {
  const title = t('server.jobs');
  return (
    <Card title={title} isFlush>
      {jobs.length > 0 ? (
        <RowsTable label={title} columns={jobColumns} idOf={(job) => job.jobId} items={jobs} />
      ) : (
        <EmptyState icon={ListChecks} title={t('server.noJobs')} hint={t('server.noJobsHint')} />
      )}
    </Card>
  );
}

import type { ReactNode } from 'react';
import type { Job } from '#contract/platform/jobs';
import { t } from '#renderer/core';
import { Alert } from '#renderer/ui';

export function ImportEnd({ job }: { job: Job }): ReactNode {
  if (job.state === 'done') return <Alert tone="good">{t('imports.done')}</Alert>;
  const cause = job.failure?.message ?? t('imports.cancelled');
  return (
    <Alert tone={job.failure ? 'bad' : 'caution'}>
      {`${cause} ${t('imports.stopped', { done: job.done })}`}
    </Alert>
  );
}

import type { ReactNode } from 'react';
import { Label, ProgressBar } from 'react-aria-components';
import { jobs, type Job } from '#contract/platform/jobs';
import { t, useCall } from '#renderer/core';
import { Button } from './Button.tsx';
import { Row, Stack, Text } from './Layout.tsx';
import { notifyFailure } from './Notices.tsx';
import styles from './Progress.module.css';

interface ProgressProps {
  label: string;
  done: number;
  /** Null while it is not known. */
  total: number | null;
  onCancel: () => void;
}

export function Progress({ label, done, total, onCancel }: ProgressProps): ReactNode {
  return (
    <Stack>
      <ProgressBar
        className={styles.progress}
        value={done}
        maxValue={total || 1}
        isIndeterminate={!total}
      >
        {({ percentage, valueText }) => (
          <>
            <Label>{label}</Label>
            <Text muted>{valueText}</Text>
            <div className={styles.track}>
              <div
                className={styles.fill}
                data-waiting={!total || undefined}
                style={total ? { width: `${percentage}%` } : undefined}
              />
            </div>
          </>
        )}
      </ProgressBar>
      <Row justify="end">
        <Button onPress={onCancel}>{t('common.cancel')}</Button>
      </Row>
    </Stack>
  );
}

export function useCancel({ jobId }: Job): () => void {
  const call = useCall();
  return () => void call(jobs.cancel, { jobId }).catch(notifyFailure);
}

export function JobProgress({ job, label }: { job: Job; label: string }): ReactNode {
  return <Progress label={label} done={job.done} total={job.total} onCancel={useCancel(job)} />;
}

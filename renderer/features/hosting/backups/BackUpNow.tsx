import { DatabaseBackup } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { backups } from '#contract/hosting/backups';
import type { Job } from '#contract/platform/jobs';
import { t, useCall, useJob } from '#renderer/core';
import { Button, Dialog, JobProgress, notify, notifyFailure, useCancel } from '#renderer/ui';

function Running({ started, onEnd }: { started: Job; onEnd: (job: null) => void }): ReactNode {
  const job = useJob(started);
  const { state } = job;
  useEffect(() => {
    // A failure is shown above the list, where it stays until a backup succeeds.
    if (state === 'done') notify('good', t('backups.made'));
    if (state !== 'running') onEnd(null);
  }, [state, onEnd]);
  return (
    <Dialog title={t('backups.now')} onClose={useCancel(job)}>
      <JobProgress job={job} label={t('backups.running')} />
    </Dialog>
  );
}

export function BackUpNow(): ReactNode {
  const call = useCall();
  const [job, setJob] = useState<Job | null>(null);
  return (
    <>
      <Button
        isSmall
        icon={DatabaseBackup}
        onPress={() => void call(backups.start, {}).then(setJob, notifyFailure)}
      >
        {t('backups.now')}
      </Button>
      {job && <Running started={job} onEnd={setJob} />}
    </>
  );
}

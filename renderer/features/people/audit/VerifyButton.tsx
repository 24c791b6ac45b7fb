import { ShieldCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { audit, chainVerdict } from '#contract/people/audit';
import type { Job } from '#contract/platform/jobs';
import { t, useCall, useJob } from '#renderer/core';
import {
  Alert,
  Button,
  Dialog,
  JobProgress,
  notifyFailure,
  Row,
  Stack,
  useCancel,
  type Closable,
} from '#renderer/ui';

function Verdict({ job }: { job: Job }): ReactNode {
  const verdict = chainVerdict.safeParse(job.report).data;
  if (!verdict)
    return <Alert tone="caution">{job.failure?.message ?? t('audit.verify.cancelled')}</Alert>;
  return verdict.intact ? (
    <Alert tone="good">{t('audit.verify.intact', verdict)}</Alert>
  ) : (
    <Alert tone="bad">{t('audit.verify.broken', { brokenAt: verdict.brokenAt })}</Alert>
  );
}

function VerifyDialog({ started, onClose }: Closable<{ started: Job }>): ReactNode {
  const job = useJob(started);
  const cancel = useCancel(job);
  const isRunning = job.state === 'running';
  return (
    <Dialog title={t('audit.verify.title')} onClose={isRunning ? cancel : onClose}>
      {isRunning ? (
        <JobProgress job={job} label={t('audit.verify.running')} />
      ) : (
        <Stack>
          <Verdict job={job} />
          <Row justify="end">
            <Button variant="primary" onPress={onClose} autoFocus>
              {t('common.close')}
            </Button>
          </Row>
        </Stack>
      )}
    </Dialog>
  );
}

export function VerifyButton(): ReactNode {
  const call = useCall();
  const [job, setJob] = useState<Job | null>(null);
  return (
    <>
      <Button
        variant="primary"
        icon={ShieldCheck}
        onPress={() => void call(audit.verify, {}).then(setJob, notifyFailure)}
      >
        {t('audit.verify.action')}
      </Button>
      {job && <VerifyDialog started={job} onClose={() => setJob(null)} />}
    </>
  );
}

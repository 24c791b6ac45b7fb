import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { importReport, imports, type UserMapping } from '#contract/people/imports';
import { paths } from '#contract/platform/core';
import type { Job, StoredFile } from '#contract/platform/jobs';
import { formatTime, t, useCall, useJob, useOperation } from '#renderer/core';
import {
  ActionBar,
  Alert,
  Button,
  Card,
  Form,
  JobProgress,
  Page,
  Row,
  Submit,
  useForm,
} from '#renderer/ui';
import { ChooseFile } from './ChooseFile.tsx';
import { ImportEnd } from './ImportEnd.tsx';
import { MapColumns, type InspectedFile } from './MapColumns.tsx';
import { ReportView } from './ReportView.tsx';

type Step =
  | { name: 'choose' }
  | { name: 'map'; file: InspectedFile }
  | { name: 'preview'; file: InspectedFile; job: Job }
  | { name: 'run'; job: Job };

type Go = (step: Step) => void;

function Preview({ file, started, go }: { file: InspectedFile; started: Job; go: Go }): ReactNode {
  const call = useCall();
  const job = useJob(started);
  const { fileId, fileName: name, mapping, layout, droppedColumns } = file;
  const form = useForm({
    initial: {},
    submit: async () => go({ name: 'run', job: await call(imports.start, { fileId, mapping }) }),
  });
  if (job.state === 'running') {
    return (
      <Card>
        <JobProgress job={job} label={t('imports.checking', { name })} />
      </Card>
    );
  }

  const report = job.state === 'done' ? importReport.parse(job.report) : undefined;
  const count = report ? report.counts.created + report.counts.updated : 0;
  const actions = (
    <ActionBar>
      <Row>
        <Button onPress={() => go({ name: 'choose' })}>{t('imports.another')}</Button>
        <Button onPress={() => go({ name: 'map', file })}>{t('imports.changeColumns')}</Button>
        {count > 0 && <Submit form={form}>{t('imports.run', { count })}</Submit>}
      </Row>
    </ActionBar>
  );
  const findings = [
    t(layout === 'other' ? 'imports.read' : 'imports.recognised', {
      name,
      layout: t(`imports.layouts.${layout}`),
    }),
    droppedColumns.length > 0 && t('imports.dropped', { columns: droppedColumns.join(', ') }),
    report?.ignoredColumns.length &&
      t('imports.ignored', { columns: report.ignoredColumns.join('; ') }),
    t(count > 0 ? 'imports.nothingYet' : 'imports.nothingToDo'),
  ];
  return (
    <Form form={form} actions={actions}>
      {report ? (
        <>
          <Alert tone="info">{findings.filter(Boolean).join(' ')}</Alert>
          <ReportView report={report} isPreview />
        </>
      ) : (
        <Alert tone={job.failure ? 'bad' : 'neutral'}>
          {job.failure?.message ?? t('imports.previewCancelled')}
        </Alert>
      )}
    </Form>
  );
}

function Run({ started, go }: { started: Job; go: Go }): ReactNode {
  const navigate = useNavigate();
  const job = useJob(started);
  if (job.state === 'running') {
    return (
      <>
        <Card>
          <JobProgress job={job} label={t('imports.running')} />
        </Card>
        <Alert tone="neutral">{t('imports.mayLeave')}</Alert>
      </>
    );
  }
  const report = importReport.safeParse(job.report).data;
  return (
    <>
      <ImportEnd job={job} />
      {report && <ReportView report={report} isPreview={false} />}
      <ActionBar>
        <Row>
          <Button onPress={() => go({ name: 'choose' })}>{t('imports.another')}</Button>
          <Button variant="primary" onPress={() => void navigate(paths.users)}>
            {t('imports.toUsers')}
          </Button>
        </Row>
      </ActionBar>
    </>
  );
}

/** An import goes on when its page is left, and this is the way back to it. */
function LatestImport({ go }: { go: Go }): ReactNode {
  const job = useOperation(imports.latest, {}).data?.job;
  if (!job) return null;
  const show = (
    <Button isSmall onPress={() => go({ name: 'run', job })}>
      {t('imports.show')}
    </Button>
  );
  return (
    <Alert tone={job.state === 'running' ? 'info' : 'neutral'} action={show}>
      {t(job.state === 'running' ? 'imports.latestRunning' : 'imports.latest', {
        time: formatTime(job.startedAt),
      })}
    </Alert>
  );
}

export default function ImportPage(): ReactNode {
  const call = useCall();
  const [step, go] = useState<Step>({ name: 'choose' });
  const preview = async (file: InspectedFile, mapping: UserMapping): Promise<void> => {
    const job = await call(imports.start, { fileId: file.fileId, mapping, dryRun: true });
    go({ name: 'preview', file: { ...file, mapping, doubts: [] }, job });
  };
  const begin = async (stored: StoredFile, signal: AbortSignal): Promise<void> => {
    const file = { ...stored, ...(await call(imports.inspect, { fileId: stored.fileId })) };
    if (signal.aborted) return;
    const isSettled = file.layout !== 'other' && file.doubts.length === 0;
    if (isSettled) await preview(file, file.mapping);
    else go({ name: 'map', file });
  };

  return (
    <Page title={t('imports.title')} summary={t('imports.summary')}>
      {step.name === 'choose' && (
        <>
          <LatestImport go={go} />
          <ChooseFile
            title={t('imports.drop')}
            hint={t('imports.dropHint')}
            sendPart={(part) => call(imports.upload, part)}
            onSent={begin}
          />
        </>
      )}
      {step.name === 'map' && (
        <MapColumns
          file={step.file}
          onMapped={(mapping) => preview(step.file, mapping)}
          onCancel={() => go({ name: 'choose' })}
        />
      )}
      {step.name === 'preview' && <Preview file={step.file} started={step.job} go={go} />}
      {step.name === 'run' && <Run started={step.job} go={go} />}
    </Page>
  );
}

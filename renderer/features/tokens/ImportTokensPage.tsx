import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { paths } from '../../../contract/core/index.ts';
import type { Job, StoredFile } from '../../../contract/jobs/index.ts';
import {
  tokenImportReport,
  tokens,
  type FileHints,
  type TokenImportReport,
} from '../../../contract/tokens/index.ts';
import { t, useCall, useJob } from '../../core/index.ts';
import {
  ActionBar,
  Alert,
  Button,
  Card,
  Form,
  JobProgress,
  Page,
  Row,
  Text,
  TwoLines,
  useForm,
  type TableColumn,
} from '../../ui/index.ts';
import { ChooseFile, ImportEnd, Outcomes } from '../imports/index.ts';
import { shapeOf } from './describe.tsx';
import { HintsForm, questions } from './HintsForm.tsx';

interface Attempt {
  file: StoredFile;
  hints: FileHints;
  dryRun: boolean;
}

interface AttemptProps extends Attempt {
  started: Job;
  start: (attempt: Attempt) => Promise<void>;
  onRestart: () => void;
}

const subject: TableColumn<TokenImportReport['examples'][number]> = {
  id: 'token',
  header: t('tokens.token'),
  noWrap: true,
  cell: ({ serial, token }) => (
    <TwoLines strong note={token && shapeOf(token)}>
      <Text number>{serial || '—'}</Text>
    </TwoLines>
  ),
};

function Preview({ job, file, hints, start, onRestart }: AttemptProps & { job: Job }): ReactNode {
  const [isAdjusting, setAdjusting] = useState(false);
  const form = useForm({ initial: {}, submit: () => start({ file, hints, dryRun: false }) });
  if (isAdjusting || questions.includes(job.failure?.error ?? '')) {
    return (
      <HintsForm
        fileName={file.fileName}
        hints={hints}
        question={job.failure}
        onAnswer={(answers) => start({ file, hints: answers, dryRun: true })}
        onCancel={onRestart}
      />
    );
  }

  const report = job.state === 'done' ? tokenImportReport.parse(job.report) : undefined;
  const count = report ? report.counts.created + report.counts.updated : 0;
  const actions = (
    <ActionBar>
      <Row>
        <Button onPress={onRestart}>{t('imports.another')}</Button>
        {report && (
          <Button onPress={() => setAdjusting(true)}>{t('tokens.import.settings')}</Button>
        )}
        {count > 0 && (
          <Button type="submit" variant="primary" isPending={form.isPending}>
            {t('tokens.import.run', { count })}
          </Button>
        )}
      </Row>
    </ActionBar>
  );
  const name = file.fileName;
  return (
    <Form form={form} actions={actions}>
      {job.failure && <Alert tone="bad">{`${name}: ${job.failure.message}`}</Alert>}
      {job.state === 'cancelled' && <Alert tone="neutral">{t('imports.previewCancelled')}</Alert>}
      {report && (
        <>
          <Alert tone="info">
            {t('imports.read', { name })}{' '}
            {t(count > 0 ? 'imports.nothingYet' : 'imports.nothingToDo')}
          </Alert>
          <Outcomes report={report} subject={subject} isPreview />
        </>
      )}
    </Form>
  );
}

function AttemptView(props: AttemptProps): ReactNode {
  const navigate = useNavigate();
  const job = useJob(props.started);
  if (job.state === 'running') {
    const label = props.dryRun
      ? t('imports.checking', { name: props.file.fileName })
      : t('imports.running');
    return (
      <Card>
        <JobProgress job={job} label={label} />
      </Card>
    );
  }
  if (props.dryRun) return <Preview {...props} job={job} />;

  const report = tokenImportReport.safeParse(job.report).data;
  return (
    <>
      <ImportEnd job={job} />
      {job.state === 'done' && <Alert tone="neutral">{t('tokens.import.destroy')}</Alert>}
      {report && <Outcomes report={report} subject={subject} isPreview={false} />}
      <ActionBar>
        <Row>
          <Button onPress={props.onRestart}>{t('imports.another')}</Button>
          <Button variant="primary" onPress={() => void navigate(paths.tokens)}>
            {t('tokens.import.toStock')}
          </Button>
        </Row>
      </ActionBar>
    </>
  );
}

export function ImportTokensPage(): ReactNode {
  const call = useCall();
  const [attempt, setAttempt] = useState<(Attempt & { started: Job }) | null>(null);
  const start = async (next: Attempt): Promise<void> => {
    const { file, hints, dryRun } = next;
    const started = await call(tokens.startImport, { ...hints, fileId: file.fileId, dryRun });
    setAttempt({ ...next, started });
  };
  return (
    <Page title={t('tokens.import.title')} summary={t('tokens.import.summary')}>
      {attempt ? (
        <AttemptView
          key={attempt.started.jobId}
          {...attempt}
          start={start}
          onRestart={() => setAttempt(null)}
        />
      ) : (
        <ChooseFile
          title={t('tokens.import.drop')}
          hint={t('tokens.import.dropHint')}
          sendPart={(part) => call(tokens.upload, part)}
          onSent={(file) => start({ file, hints: {}, dryRun: true })}
        />
      )}
    </Page>
  );
}

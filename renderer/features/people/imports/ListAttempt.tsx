import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import type { ImportReport, RowExample } from '#contract/people/imports';
import type { z } from '#contract/platform/core';
import { type Job, type StoredFile } from '#contract/platform/jobs';
import { t } from '#renderer/core';
import {
  ActionBar,
  Alert,
  Button,
  Card,
  Form,
  JobProgress,
  Row,
  Submit,
  useForm,
  type TableColumn,
} from '#renderer/ui';
import { ImportEnd } from './ImportEnd.tsx';
import { Outcomes, SaveRefused } from './Outcomes.tsx';

type Example = Pick<RowExample, 'line' | 'outcome' | 'note'>;

/** What sets one kind of list apart from the others. */
export interface ListKind<Item> {
  report: z.ZodType<{
    counts: ImportReport['counts'];
    examples: Item[];
    refusedFile?: StoredFile | undefined;
  }>;
  subject: TableColumn<Item>;
  runLabel: (count: number) => string;
  /** Where its rows can be seen afterwards. */
  home: { path: string; label: string };
  afterword?: string;
}

interface ListAttemptProps<Item> {
  kind: ListKind<Item>;
  job: Job;
  fileName: string;
  isPreview: boolean;
  onRun: () => Promise<void>;
  onRestart: () => void;
  /** More buttons for a preview. */
  children?: ReactNode;
}

/** The preview or the import of a file whose columns need no mapping. */
export function ListAttempt<Item extends Example>({
  kind,
  job,
  fileName: name,
  isPreview,
  onRun,
  onRestart,
  children,
}: ListAttemptProps<Item>): ReactNode {
  const navigate = useNavigate();
  const form = useForm({ initial: {}, submit: onRun });
  if (job.state === 'running') {
    const label = isPreview ? t('imports.checking', { name }) : t('imports.running');
    return (
      <Card>
        <JobProgress job={job} label={label} />
      </Card>
    );
  }

  const report = kind.report.safeParse(job.report).data;
  const outcomes = report && (
    <Outcomes
      report={report}
      subject={kind.subject}
      isPreview={isPreview}
      action={report.refusedFile && <SaveRefused file={report.refusedFile} />}
    />
  );
  const bar = (buttons: ReactNode): ReactNode => (
    <ActionBar>
      <Row>
        <Button onPress={onRestart}>{t('imports.another')}</Button>
        {buttons}
      </Row>
    </ActionBar>
  );
  if (!isPreview) {
    return (
      <>
        <ImportEnd job={job} />
        {job.state === 'done' && kind.afterword && <Alert tone="neutral">{kind.afterword}</Alert>}
        {outcomes}
        {bar(
          <Button variant="primary" onPress={() => void navigate(kind.home.path)}>
            {kind.home.label}
          </Button>,
        )}
      </>
    );
  }

  const isRead = job.state === 'done' && report;
  const count = isRead ? report.counts.created + report.counts.updated : 0;
  const actions = bar(
    <>
      {isRead && children}
      {count > 0 && <Submit form={form}>{kind.runLabel(count)}</Submit>}
    </>,
  );
  return (
    <Form form={form} actions={actions}>
      {job.failure && <Alert tone="bad">{`${name}: ${job.failure.message}`}</Alert>}
      {job.state === 'cancelled' && <Alert tone="neutral">{t('imports.previewCancelled')}</Alert>}
      {isRead && (
        <>
          <Alert tone="info">
            {t('imports.read', { name })}{' '}
            {t(count > 0 ? 'imports.nothingYet' : 'imports.nothingToDo')}
          </Alert>
          {outcomes}
        </>
      )}
    </Form>
  );
}

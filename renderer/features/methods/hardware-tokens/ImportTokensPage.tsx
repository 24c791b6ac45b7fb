import { useState, type ReactNode } from 'react';
import {
  tokenImportReport,
  hardwareTokens,
  type FileHints,
  type TokenImportReport,
} from '#contract/methods/hardware-tokens';
import { paths } from '#contract/platform/core';
import type { Job, StoredFile } from '#contract/platform/jobs';
import { t, useCall, useJob } from '#renderer/core';
import { ChooseFile, ListAttempt, type ListKind } from '#renderer/features/people/imports';
import { Button, Page, Text, TwoLines } from '#renderer/ui';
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

const kind: ListKind<TokenImportReport['examples'][number]> = {
  report: tokenImportReport,
  subject: {
    header: t('tokens.token'),
    noWrap: true,
    cell: ({ serial, token }) => (
      <TwoLines strong note={token && shapeOf(token)}>
        <Text number>{serial || '—'}</Text>
      </TwoLines>
    ),
  },
  runLabel: (count) => t('tokens.import.run', { count }),
  home: { path: paths.tokens, label: t('tokens.import.toStock') },
  afterword: t('tokens.import.destroy'),
};

function AttemptView({ started, file, hints, dryRun, start, onRestart }: AttemptProps): ReactNode {
  const job = useJob(started);
  const [isAdjusting, setAdjusting] = useState(false);
  if (isAdjusting || (dryRun && questions.includes(job.failure?.error ?? ''))) {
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
  return (
    <ListAttempt
      {...{ kind, job, onRestart }}
      fileName={file.fileName}
      isPreview={dryRun}
      onRun={() => start({ file, hints, dryRun: false })}
    >
      <Button onPress={() => setAdjusting(true)}>{t('tokens.import.settings')}</Button>
    </ListAttempt>
  );
}

export default function ImportTokensPage(): ReactNode {
  const call = useCall();
  const [attempt, setAttempt] = useState<(Attempt & { started: Job }) | null>(null);
  const start = async (next: Attempt): Promise<void> => {
    const { file, hints, dryRun } = next;
    const started = await call(hardwareTokens.startImport, {
      ...hints,
      fileId: file.fileId,
      dryRun,
    });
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
          sendPart={(part) => call(hardwareTokens.upload, part)}
          onSent={(file) => start({ file, hints: {}, dryRun: true })}
        />
      )}
    </Page>
  );
}

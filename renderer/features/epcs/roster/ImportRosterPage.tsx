import { useState, type ReactNode } from 'react';
import { paths } from '../../../../contract/core/index.ts';
import {
  epcs,
  prescriberImportReport,
  type PrescriberImportReport,
} from '../../../../contract/epcs/index.ts';
import type { Job, StoredFile } from '../../../../contract/jobs/index.ts';
import { t, useCall, useJob } from '../../../core/index.ts';
import { Page, TwoLines } from '../../../ui/index.ts';
import { ChooseFile, ListAttempt, type ListKind } from '../../imports/index.ts';

const kind: ListKind<PrescriberImportReport['examples'][number]> = {
  report: prescriberImportReport,
  subject: {
    id: 'prescriber',
    header: t('roster.prescriber'),
    noWrap: true,
    cell: ({ userName, dea }) => (
      <TwoLines strong note={dea}>
        {userName || '—'}
      </TwoLines>
    ),
  },
  runLabel: (count) => t('roster.import.run', { count }),
  home: { path: paths.prescribers, label: t('roster.import.toRoster') },
};

interface Attempt {
  file: StoredFile;
  isPreview: boolean;
  started: Job;
}

function AttemptView({
  attempt: { file, isPreview, started },
  ...handlers
}: {
  attempt: Attempt;
  onRun: () => Promise<void>;
  onRestart: () => void;
}): ReactNode {
  return (
    <ListAttempt
      {...handlers}
      kind={kind}
      job={useJob(started)}
      fileName={file.fileName}
      isPreview={isPreview}
    />
  );
}

export function ImportRosterPage(): ReactNode {
  const call = useCall();
  const [attempt, setAttempt] = useState<Attempt | null>(null);
  const start = async (file: StoredFile, dryRun: boolean): Promise<void> => {
    const started = await call(epcs.startImport, { fileId: file.fileId, dryRun });
    setAttempt({ file, isPreview: dryRun, started });
  };
  return (
    <Page title={t('roster.import.title')} summary={t('roster.import.summary')}>
      {attempt ? (
        <AttemptView
          key={attempt.started.jobId}
          attempt={attempt}
          onRun={() => start(attempt.file, false)}
          onRestart={() => setAttempt(null)}
        />
      ) : (
        <ChooseFile
          title={t('roster.import.drop')}
          hint={t('roster.import.dropHint')}
          sendPart={(part) => call(epcs.upload, part)}
          onSent={(file) => start(file, true)}
        />
      )}
    </Page>
  );
}

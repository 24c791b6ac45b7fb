import { useState, type ComponentProps, type ReactNode } from 'react';
import type { RowExample } from '#contract/people/imports';
import type { z } from '#contract/platform/core';
import type { Job, StoredFile, uploadPart } from '#contract/platform/jobs';
import { useCall, useJob } from '#renderer/core';
import { ChooseFile } from './ChooseFile.tsx';
import { ListAttempt, type ListKind } from './ListAttempt.tsx';

type Example = Pick<RowExample, 'line' | 'outcome' | 'note'>;

interface Calling<Input, Output> {
  name: string;
  input: z.ZodType<unknown, Input>;
  output: z.ZodType<Output>;
}

interface ListImporterProps<Item> {
  kind: ListKind<Item>;
  operations: {
    upload: Calling<z.input<typeof uploadPart>, StoredFile>;
    startImport: Calling<{ fileId: string; dryRun?: boolean }, Job>;
  };
  title: string;
  hint: string;
}

function FollowedAttempt<Item extends Example>({
  job,
  ...attempt
}: ComponentProps<typeof ListAttempt<Item>>): ReactNode {
  return <ListAttempt {...attempt} job={useJob(job)} />;
}

/** From choosing a file, through its preview, to the end, for a list that needs nothing but the file. */
export function ListImporter<Item extends Example>({
  kind,
  operations,
  ...words
}: ListImporterProps<Item>): ReactNode {
  const call = useCall();
  const [attempt, setAttempt] = useState<{ file: StoredFile; isPreview: boolean; job: Job }>();
  const start = async (file: StoredFile, dryRun: boolean): Promise<void> => {
    const job = await call(operations.startImport, { fileId: file.fileId, dryRun });
    setAttempt({ file, isPreview: dryRun, job });
  };
  if (!attempt) {
    return (
      <ChooseFile
        {...words}
        sendPart={(part) => call(operations.upload, part)}
        onSent={(file) => start(file, true)}
      />
    );
  }
  const { file, isPreview, job } = attempt;
  return (
    <FollowedAttempt
      key={job.jobId}
      {...{ kind, job, isPreview }}
      fileName={file.fileName}
      onRun={() => start(file, false)}
      onRestart={() => setAttempt(undefined)}
    />
  );
}

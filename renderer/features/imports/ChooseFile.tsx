import { FileSpreadsheet } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { DropZone, FileTrigger } from 'react-aria-components';
import { failureOf, type OutputOf } from '../../../contract/core/index.ts';
import { imports } from '../../../contract/imports/index.ts';
import type { StoredFile } from '../../../contract/jobs/index.ts';
import { t, upload, useCall } from '../../core/index.ts';
import { Alert, Button, Card, EmptyState, Progress } from '../../ui/index.ts';
import styles from './Import.module.css';

export type InspectedFile = StoredFile & OutputOf<typeof imports.inspect>;

export function ChooseFile({
  onReady,
}: {
  onReady: (file: InspectedFile) => Promise<void>;
}): ReactNode {
  const call = useCall();
  const [sending, setSending] = useState<{ file: File; sent: number } | null>(null);
  const [problem, setProblem] = useState<string>();
  const cancelling = useRef(new AbortController());

  const send = async (file: File): Promise<void> => {
    const { signal } = (cancelling.current = new AbortController());
    setProblem(undefined);
    try {
      const stored = await upload(file, (part) => {
        signal.throwIfAborted();
        setSending({ file, sent: part.start });
        return call(imports.upload, part);
      });
      const found = await call(imports.inspect, { fileId: stored.fileId });
      if (!signal.aborted) await onReady({ ...stored, ...found });
    } catch (error) {
      const cause =
        error instanceof DOMException ? t('imports.cannotOpen') : failureOf(error).message;
      if (!signal.aborted) setProblem(`${file.name}: ${cause}`);
    } finally {
      if (!signal.aborted) setSending(null);
    }
  };

  if (sending) {
    const cancel = (): void => {
      cancelling.current.abort();
      setSending(null);
    };
    const { name, size } = sending.file;
    return (
      <Card>
        <Progress
          label={t('imports.sending', { name })}
          done={sending.sent}
          total={size}
          onCancel={cancel}
        />
      </Card>
    );
  }
  return (
    <>
      {problem && <Alert tone="bad">{problem}</Alert>}
      <DropZone
        className={styles.drop}
        aria-label={t('imports.drop')}
        onDrop={({ items }) => {
          const [item] = items;
          if (items.length === 1 && item?.kind === 'file') void item.getFile().then(send);
          else setProblem(t('imports.oneFile'));
        }}
      >
        <EmptyState icon={FileSpreadsheet} title={t('imports.drop')} hint={t('imports.dropHint')}>
          <FileTrigger onSelect={(files) => files?.[0] && void send(files[0])}>
            <Button variant="primary">{t('imports.choose')}</Button>
          </FileTrigger>
        </EmptyState>
      </DropZone>
    </>
  );
}

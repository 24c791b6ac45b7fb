import { FileSpreadsheet } from 'lucide-react';
import { useRef, useState, type ComponentProps, type ReactNode } from 'react';
import { DropZone, FileTrigger } from 'react-aria-components';
import { failureOf } from '#contract/platform/core';
import { largestUpload, type StoredFile } from '#contract/platform/jobs';
import { t, upload } from '#renderer/core';
import { Alert, Button, Card, EmptyState, Progress } from '#renderer/ui';
import { ChooseEncoding, readingsOf } from './ChooseEncoding.tsx';
import styles from './Import.module.css';

interface ChooseFileProps {
  title: string;
  hint: string;
  sendPart: Parameters<typeof upload>[1];
  /** A refusal is shown against the file. `signal` says that Cancel has been pressed since. */
  onSent: (file: StoredFile, signal: AbortSignal) => Promise<void>;
}

export function ChooseFile({ title, hint, sendPart, onSent }: ChooseFileProps): ReactNode {
  const [sending, setSending] = useState<{ file: File; sent: number } | null>(null);
  const [problem, setProblem] = useState<string>();
  const [asking, setAsking] = useState<Omit<ComponentProps<typeof ChooseEncoding>, 'onChosen'>>();
  const cancelling = useRef(new AbortController());

  const send = async (file: File, isSettled = file.size > largestUpload): Promise<void> => {
    const { signal } = (cancelling.current = new AbortController());
    setProblem(undefined);
    try {
      const readings = !isSettled && readingsOf(await file.bytes());
      if (readings) return setAsking({ file, readings });
      const stored = await upload(file, (part) => {
        signal.throwIfAborted();
        setSending({ file, sent: part.start });
        return sendPart(part);
      });
      if (!signal.aborted) await onSent(stored, signal);
    } catch (error) {
      const cause =
        error instanceof DOMException ? t('imports.cannotOpen') : failureOf(error).message;
      if (!signal.aborted) setProblem(`${file.name}: ${cause}`);
    } finally {
      if (!signal.aborted) setSending(null);
    }
  };

  const answer = (file?: File): void => {
    setAsking(undefined);
    if (file) void send(file, true);
  };
  if (asking) return <ChooseEncoding {...asking} onChosen={answer} />;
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
        aria-label={title}
        onDrop={({ items }) => {
          const [item] = items;
          if (items.length === 1 && item?.kind === 'file') void item.getFile().then(send);
          else setProblem(t('imports.oneFile'));
        }}
      >
        <EmptyState icon={FileSpreadsheet} title={title} hint={hint}>
          <FileTrigger onSelect={(files) => files?.[0] && void send(files[0])}>
            <Button variant="primary">{t('imports.choose')}</Button>
          </FileTrigger>
        </EmptyState>
      </DropZone>
    </>
  );
}

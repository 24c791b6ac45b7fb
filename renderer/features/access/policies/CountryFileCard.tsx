import { Upload } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { FileTrigger } from 'react-aria-components';
import { policies, type CountryFile } from '#contract/access/policies';
import { failureOf } from '#contract/platform/core';
import { formatTime, t, upload, useCall, useMay, useWrite } from '#renderer/core';
import { Alert, Button, Card, Details, notify, Progress, Stack, Text } from '#renderer/ui';
import { ItemMenu } from './parts.tsx';

function FileFacts({ file }: { file: CountryFile | null }): ReactNode {
  if (!file) return <Text muted>{t('policies.countryFile.none')}</Text>;
  return (
    <Details
      items={[
        [t('policies.countryFile.file'), file.fileName],
        [t('policies.countryFile.edition'), file.edition],
        [t('policies.countryFile.builtAt'), formatTime(file.builtAt, 'date')],
        [t('policies.countryFile.uploadedAt'), formatTime(file.uploadedAt)],
      ]}
    />
  );
}

export function CountryFileCard({ countryFile }: { countryFile: CountryFile | null }): ReactNode {
  const [call, write] = [useCall(), useWrite()];
  const mayEdit = useMay()(policies.setCountryFile);
  const [sending, setSending] = useState<{ file: File; sent: number; stop: AbortController }>();
  const [problem, setProblem] = useState<string>();

  const send = async (file: File): Promise<void> => {
    const stop = new AbortController();
    setProblem(undefined);
    try {
      const { fileId } = await upload(file, (part) => {
        stop.signal.throwIfAborted();
        setSending({ file, sent: part.start, stop });
        return call(policies.uploadCountryFile, part);
      });
      stop.signal.throwIfAborted();
      await write(policies.setCountryFile, { fileId });
      notify('good', t('policies.countryFile.done', { name: file.name }));
    } catch (error) {
      const isUnopened = error instanceof DOMException;
      if (!stop.signal.aborted)
        setProblem(isUnopened ? t('policies.countryFile.cannotOpen') : failureOf(error).message);
    }
    setSending(undefined);
  };

  const actions = mayEdit && !sending && (
    <>
      <FileTrigger onSelect={(files) => files?.[0] && void send(files[0])}>
        <Button isSmall icon={Upload}>
          {t(countryFile ? 'policies.countryFile.replace' : 'policies.countryFile.choose')}
        </Button>
      </FileTrigger>
      {countryFile && (
        <ItemMenu
          name={countryFile.fileName}
          onDelete={() => write(policies.removeCountryFile, {})}
        />
      )}
    </>
  );
  return (
    <Card title={t('policies.countryFile.title')} actions={actions}>
      <Stack>
        {problem && <Alert tone="bad">{problem}</Alert>}
        {sending ? (
          <Progress
            label={t('policies.countryFile.sending', { name: sending.file.name })}
            done={sending.sent}
            total={sending.file.size}
            onCancel={() => sending.stop.abort()}
          />
        ) : (
          <FileFacts file={countryFile} />
        )}
      </Stack>
    </Card>
  );
}

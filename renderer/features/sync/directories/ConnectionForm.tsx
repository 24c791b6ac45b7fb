import { useState, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { failureOf, paths } from '#contract/platform/core';
import {
  directories,
  directoryKinds,
  type Directory,
  type DirectoryKind,
} from '#contract/sync/directories';
import { t, useWrite } from '#renderer/core';
import {
  Alert,
  Button,
  Card,
  notify,
  Page,
  PageForm,
  Row,
  Submit,
  Text,
  TextField,
  useForm,
  type Tone,
} from '#renderer/ui';
import { ConnectionFields } from './connection-fields.tsx';
import { connectionOf, valuesOf } from './connection-values.ts';

export function ConnectionForm({
  kind,
  directory,
}: {
  kind: DirectoryKind;
  directory?: Directory;
}): ReactNode {
  const write = useWrite();
  const navigate = useNavigate();
  const [trial, setTrial] = useState<{ of: object; result?: [Tone, string] }>();
  const form = useForm({
    initial: valuesOf(
      kind,
      directory?.name ?? t(`directories.kinds.${kind}`),
      directory?.connection,
    ),
    async submit({ name }): Promise<void> {
      const { directoryId } = await write(directories.save, { ...request(), name });
      notify('good', t(directory ? 'directories.saved' : 'directories.connected'));
      if (!directory)
        await navigate(`${paths.directory(directoryId)}?tab=people`, { replace: true });
    },
  });
  const request = () => ({
    directoryId: directory?.directoryId,
    connection: connectionOf(kind, form.values),
    secret: form.values.secret || undefined,
  });

  const test = async (): Promise<void> => {
    setTrial({ of: form.values });
    const result = await write(directories.test, request()).then(
      ({ hasPeople }): [Tone, string] =>
        hasPeople ? ['good', t('directories.works')] : ['caution', t('directories.worksEmpty')],
      (error: unknown): [Tone, string] => ['bad', failureOf(error).message],
    );
    setTrial({ of: form.values, result });
  };
  // A result says nothing of what has been typed since.
  const current = trial?.of === form.values ? trial : undefined;

  const actions = (
    <>
      {current?.result && <Alert tone={current.result[0]}>{current.result[1]}</Alert>}
      <Row justify="end">
        <Button isPending={!!current && !current.result} onPress={() => void test()}>
          {t('directories.test')}
        </Button>
        <Submit form={form}>{t('common.save')}</Submit>
      </Row>
    </>
  );
  return (
    <Card>
      <PageForm form={form} actions={actions}>
        <Text muted>{t(`directories.guides.${kind}`)}</Text>
        <TextField {...form.field('name')} label={t('directories.fields.name')} />
        <ConnectionFields
          form={form}
          kind={kind}
          secretHint={directory && t('directories.secretKept')}
        />
      </PageForm>
    </Card>
  );
}

export default function ConnectPage(): ReactNode {
  const wanted = useParams().kind;
  const kind = directoryKinds.find((one) => one === wanted) ?? 'ldap';
  return (
    <Page
      title={t('directories.connectKind', { kind: t(`directories.kinds.${kind}`) })}
      summary={t('directories.connectSummary')}
      isNarrow
    >
      <ConnectionForm key={kind} kind={kind} />
    </Page>
  );
}

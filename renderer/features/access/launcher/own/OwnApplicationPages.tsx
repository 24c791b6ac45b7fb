import { useState, type ReactNode } from 'react';
import { Navigate, useNavigate, useSearchParams } from 'react-router-dom';
import { launcher, type Credential, type OwnApplication } from '#contract/access/launcher';
import { paths } from '#contract/platform/core';
import { t, useOperation, useWrite } from '#renderer/core';
import {
  Card,
  Columns,
  FormActions,
  Loaded,
  notify,
  Page,
  PageForm,
  Stack,
  Text,
  TextField,
  useForm,
} from '#renderer/ui';
import { webTemplates, type WebTemplate } from './templates.ts';
import { WebFields, webSettingsOf, webValuesOf, withScheme, type WebValues } from './WebFields.tsx';

interface OwnFormProps {
  own?: OwnApplication;
  template?: WebTemplate | undefined;
}

function OwnForm({ own, template }: OwnFormProps): ReactNode {
  const write = useWrite();
  const navigate = useNavigate();
  const [address, setAddress] = useState('');
  const form = useForm<WebValues & Credential & { name: string }>({
    initial: {
      name: own?.name ?? template?.name ?? '',
      ...webValuesOf(own?.settings ?? {}),
      userName: '',
      password: '',
    },
    async submit({ name, userName, password, ...values }) {
      await write(launcher.saveOwn, {
        applicationId: own?.applicationId,
        name,
        settings: webSettingsOf(values),
        credential: userName || password ? { userName, password } : undefined,
      });
      notify('good', t('launcher.own.saved', { name }));
      await navigate(paths.launcher);
    },
  });
  const followAddress = (typed: string): void => {
    setAddress(typed);
    const origin = URL.parse(withScheme(typed))?.origin;
    if (origin && template) form.set(webValuesOf(template.settingsAt(origin)));
  };
  const actions = (
    <FormActions
      form={form}
      action={t('common.save')}
      onCancel={() => void navigate(paths.launcher)}
    />
  );
  return (
    <Page
      title={t(own ? 'launcher.own.edit' : 'launcher.own.add')}
      summary={t('launcher.own.summary')}
      isNarrow
    >
      <PageForm form={form} actions={actions}>
        <Card>
          <Stack>
            <TextField {...form.field('name')} label={t('launcher.own.name')} autoFocus />
            {template && (
              <TextField
                label={t('launcher.own.address', { name: template.name })}
                hint={t('launcher.own.addressHint', { example: template.exampleAddress })}
                value={address}
                onChange={followAddress}
              />
            )}
            <WebFields form={form} />
          </Stack>
        </Card>
        <Card title={t('launcher.own.credential')}>
          <Stack>
            <Columns>
              <TextField {...form.field('userName')} label={t('launcher.credential.userName')} />
              <TextField
                {...form.field('password')}
                type="password"
                autoComplete="new-password"
                label={t('launcher.credential.password')}
              />
            </Columns>
            <Text muted>{t(own ? 'launcher.own.keepHint' : 'launcher.own.laterHint')}</Text>
          </Stack>
        </Card>
      </PageForm>
    </Page>
  );
}

export function AddOwnPage(): ReactNode {
  const wanted = useSearchParams()[0].get('type');
  return <OwnForm key={wanted} template={webTemplates.find(({ name }) => name === wanted)} />;
}

export function EditOwnPage(): ReactNode {
  const applicationId = useSearchParams()[0].get('id');
  const query = useOperation(launcher.getOwn, applicationId ? { applicationId } : null, {
    isKept: false,
  });
  if (!applicationId) return <Navigate to={paths.ownWebApplications} replace />;
  return <Loaded query={query}>{(own) => <OwnForm key={applicationId} own={own} />}</Loaded>;
}

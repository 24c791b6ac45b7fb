import { useState, type ReactNode } from 'react';
import { failureOf } from '#contract/platform/core';
import { scim, type Provisioning } from '#contract/sync/scim';
import { t, useWrite } from '#renderer/core';
import { Alert, Button, FormDialog, notify, Row, Switch, TextField, useForm } from '#renderer/ui';

interface Props {
  provisioning: Provisioning;
  onClose: () => void;
}

export function ConnectionDialog({ provisioning, onClose }: Props): ReactNode {
  const write = useWrite();
  const { applicationId, name, state, sendsGroups } = provisioning;
  const [isTesting, setTesting] = useState(false);
  const [tested, setTested] = useState<{ url: string; token: string; problem?: string }>();
  const form = useForm({
    initial: { url: provisioning.url ?? '', token: '', isEnabled: state !== 'off', sendsGroups },
    async submit(fields) {
      await write(scim.save, { applicationId, ...fields });
      notify('good', t('scim.connection.saved', { name }));
      onClose();
    },
  });
  const { url, token } = form.values;

  const test = async (): Promise<void> => {
    setTesting(true);
    const problem = await write(scim.test, { applicationId, url, token }).then(
      () => undefined,
      (error: unknown) =>
        Object.values(failureOf(error).fields ?? {})[0] ?? failureOf(error).message,
    );
    setTested({ url, token, problem });
    setTesting(false);
  };

  return (
    <FormDialog title={t('scim.connection.dialog', { name })} form={form} onClose={onClose}>
      <TextField
        {...form.field('url')}
        label={t('scim.connection.url')}
        hint={t('scim.connection.urlHint')}
        autoFocus
      />
      <TextField
        {...form.field('token')}
        type="password"
        label={t('scim.connection.token')}
        hint={t(
          url === provisioning.url ? 'scim.connection.tokenKept' : 'scim.connection.tokenHint',
        )}
      />
      <Row>
        <Button isPending={isTesting} onPress={() => void test()}>
          {t('scim.connection.test')}
        </Button>
      </Row>
      {tested?.url === url && tested.token === token && !isTesting && (
        <Alert tone={tested.problem ? 'bad' : 'good'}>
          {tested.problem ?? t('scim.connection.works')}
        </Alert>
      )}
      <Switch
        {...form.field('isEnabled')}
        label={t('scim.connection.isEnabled')}
        hint={t('scim.connection.isEnabledHint')}
      />
      <Switch
        {...form.field('sendsGroups')}
        label={t('scim.connection.sendsGroups')}
        hint={t('scim.connection.sendsGroupsHint')}
      />
    </FormDialog>
  );
}

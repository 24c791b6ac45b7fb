import { Building2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  identityProviders,
  kindOfProvider,
  providerUse,
  type IdentityProvider,
  type ProviderUse,
} from '#contract/access/identity-providers';
import { formatTime, t, useMay, useWrite } from '#renderer/core';
import {
  ActionsMenu,
  Alert,
  Button,
  ConfirmDialog,
  FormDialog,
  Item,
  notify,
  Pill,
  SelectField,
  Stack,
  useForm,
  type Closable,
} from '#renderer/ui';
import { ProviderDialog } from './ProviderDialog.tsx';
import { TestDialog } from './TestDialog.tsx';

const tones = { off: 'neutral', offered: 'good', required: 'info' } as const;

function UseDialog({
  provider: { providerId, name, use, domains },
  onClose,
}: Closable<{ provider: IdentityProvider }>): ReactNode {
  const write = useWrite();
  const form = useForm<{ use: ProviderUse }>({
    initial: { use: use === 'off' ? 'offered' : use },
    async submit(values) {
      await write(identityProviders.setUse, { providerId, ...values });
      notify('good', t('idp.saved', { name }));
      onClose();
    },
  });
  const chosen = form.values.use;
  return (
    <FormDialog title={t('idp.use.title', { name })} form={form} onClose={onClose}>
      <SelectField
        {...form.field('use')}
        label={t('idp.use.label')}
        options={providerUse.options.map((value) => ({
          value,
          label: t(`idp.use.choices.${value}`),
        }))}
      />
      <Alert tone={chosen === 'required' ? 'caution' : 'info'}>
        {t(`idp.use.effects.${chosen}`, { domains: domains.join(', ') || t('idp.noDomain') })}
      </Alert>
    </FormDialog>
  );
}

function Notes({ provider }: { provider: IdentityProvider }): ReactNode {
  const { type, domains, links, certificateExpiresAt: expiry, rolesBeyondIt } = provider;
  const facts = [
    t(`idp.kinds.${kindOfProvider(type)}`),
    domains.join(', ') || t('idp.noDomain'),
    t('idp.linked', { count: links }),
    expiry && t('idp.certificateUntil', { date: formatTime(expiry, 'date') }),
  ];
  return (
    <Stack gap={0}>
      <span>{facts.filter(Boolean).join(' · ')}</span>
      {rolesBeyondIt.length > 0 && (
        <span>{t('idp.beyond', { roles: rolesBeyondIt.join(', ') })}</span>
      )}
    </Stack>
  );
}

type Task = 'test' | 'use' | 'edit' | 'vouch' | 'delete';

export function ProviderItem(props: { provider: IdentityProvider; serviceUrl: string }): ReactNode {
  const { provider } = props;
  const { providerId, name, use, issuer } = provider;
  const write = useWrite();
  const mayEdit = useMay()(identityProviders.edit);
  const [task, setTask] = useState<Task>();
  const onClose = (): void => setTask(undefined);
  const action = (next: Task, label: string) =>
    mayEdit && { label, isDanger: next === 'delete', run: () => setTask(next) };
  return (
    <Item icon={Building2} title={name} note={<Notes provider={provider} />}>
      <Pill tone={tones[use]}>{t(`idp.use.states.${use}`)}</Pill>
      {mayEdit && (
        <>
          <Button isSmall onPress={() => setTask('test')}>
            {t('idp.test.action')}
          </Button>
          <Button isSmall onPress={() => setTask('use')}>
            {t(use === 'off' ? 'idp.use.turnOn' : 'idp.use.change')}
          </Button>
        </>
      )}
      <ActionsMenu
        label={t('idp.actions', { name })}
        actions={[
          action('edit', t('common.edit')),
          provider.canVouch && action('vouch', t('idp.vouch.action')),
          action('delete', t('idp.delete.action')),
        ]}
      />
      {task === 'test' && <TestDialog provider={provider} onClose={onClose} />}
      {task === 'use' && <UseDialog provider={provider} onClose={onClose} />}
      {task === 'edit' && (
        <ProviderDialog {...props} kind={kindOfProvider(provider.type)} onClose={onClose} />
      )}
      {(task === 'vouch' || task === 'delete') && (
        <ConfirmDialog
          title={t(`idp.${task}.title`, { name })}
          action={t(`idp.${task}.action`)}
          isDanger={task === 'delete'}
          onClose={onClose}
          onConfirm={() => write(identityProviders[task], { providerId })}
        >
          {t(`idp.${task}.body`, { issuer })}
        </ConfirmDialog>
      )}
    </Item>
  );
}

import type { ReactNode } from 'react';
import {
  messaging,
  providerKinds,
  shortestSigningSecret,
  smtpSecurity,
  twilioApi,
  usualSmtpPorts,
  type Channel,
  type ChannelProvider,
  type Provider,
  type ProviderOf,
} from '#contract/people/messaging';
import { t, useWrite } from '#renderer/core';
import {
  Checkbox,
  Columns,
  FormDialog,
  notify,
  SelectField,
  TextArea,
  TextField,
  useForm,
  type Closable,
  type FormHandle,
} from '#renderer/ui';

type Typed =
  'host' | 'port' | 'from' | 'userName' | 'authority' | 'accountSid' | 'apiUrl' | 'url' | 'secret';

interface Values extends Record<Typed, string> {
  kind: Provider['kind'];
  security: ProviderOf<'smtp'>['security'];
  hasAuthority: boolean;
}

interface FieldsProps {
  form: FormHandle<Values>;
  channel: Channel;
  secret: ReactNode;
}

function valuesOf({ channel, provider }: ChannelProvider): Values {
  const smtp = provider?.kind === 'smtp' ? provider : undefined;
  return {
    ...{ host: '', from: '', userName: '', authority: '', accountSid: '', url: '', secret: '' },
    kind: providerKinds[channel][0],
    security: 'starttls',
    apiUrl: twilioApi,
    ...provider,
    port: String(smtp?.port ?? usualSmtpPorts.starttls),
    hasAuthority: Boolean(smtp?.authority),
  };
}

function providerOf({ kind, from, ...values }: Values): Provider {
  if (kind === 'webhook') return { kind, url: values.url };
  if (kind === 'twilio')
    return { kind, from, accountSid: values.accountSid, apiUrl: values.apiUrl };
  const { host, security, userName } = values;
  const authority = values.hasAuthority && security !== 'none' ? values.authority : '';
  return { kind, from, host, security, userName, authority, port: Number(values.port) || 0 };
}

function SmtpFields({ form, secret }: FieldsProps): ReactNode {
  const { security, port, hasAuthority } = form.values;
  const isUsualPort = Number(port) === usualSmtpPorts[security];
  return (
    <>
      <Columns>
        <TextField {...form.field('host')} label={t('messaging.providers.host')} autoFocus />
        <TextField {...form.field('from')} label={t('messaging.providers.from')} type="email" />
        <SelectField
          {...form.field('security')}
          label={t('messaging.providers.security')}
          hint={security === 'none' ? t('messaging.providers.plainHint') : undefined}
          onChange={(chosen) =>
            form.set({
              security: chosen,
              port: isUsualPort ? String(usualSmtpPorts[chosen]) : port,
            })
          }
          options={smtpSecurity.options.map((value) => ({
            value,
            label: t(`messaging.providers.securities.${value}`),
          }))}
        />
        <TextField
          {...form.field('port')}
          label={t('messaging.providers.port')}
          inputMode="numeric"
        />
        <TextField
          {...form.field('userName')}
          label={t('messaging.providers.userName')}
          hint={t('messaging.providers.userNameHint')}
        />
        {secret}
      </Columns>
      {security !== 'none' && (
        <Checkbox isSelected={hasAuthority} onChange={form.field('hasAuthority').onChange}>
          {t('messaging.providers.ownAuthority')}
        </Checkbox>
      )}
      {security !== 'none' && hasAuthority && (
        <TextArea
          {...form.field('authority')}
          label={t('messaging.providers.authority')}
          rows={3}
        />
      )}
    </>
  );
}

function TwilioFields({ form, channel, secret }: FieldsProps): ReactNode {
  return (
    <>
      <TextField
        {...form.field('accountSid')}
        label={t('messaging.providers.accountSid')}
        autoFocus
      />
      {secret}
      <Columns>
        <TextField
          {...form.field('from')}
          label={t('messaging.providers.number')}
          hint={channel === 'sms' ? t('messaging.providers.numberHint') : undefined}
        />
        <TextField
          {...form.field('apiUrl')}
          label={t('messaging.providers.apiUrl')}
          hint={t('messaging.providers.apiUrlHint')}
        />
      </Columns>
    </>
  );
}

function WebhookFields({ form, secret }: FieldsProps): ReactNode {
  return (
    <>
      <TextField
        {...form.field('url')}
        label={t('messaging.providers.url')}
        hint={t('messaging.providers.urlHint')}
      />
      {secret}
    </>
  );
}

const fieldsByKind = { smtp: SmtpFields, twilio: TwilioFields, webhook: WebhookFields };

export function ProviderDialog({
  current,
  onClose,
}: Closable<{ current: ChannelProvider }>): ReactNode {
  const write = useWrite();
  const { channel } = current;
  const form = useForm({
    initial: valuesOf(current),
    async submit(values) {
      const secret = values.secret || undefined;
      await write(messaging.saveProvider, { channel, provider: providerOf(values), secret });
      notify('good', t('messaging.providers.saved'));
      onClose();
    },
  });
  const { kind } = form.values;
  const Fields = fieldsByKind[kind];
  const isKept = current.hasSecret && current.provider?.kind === kind;
  const newHint =
    kind === 'webhook'
      ? t('messaging.providers.signingHint', { minimum: shortestSigningSecret })
      : undefined;
  const secret = (
    <TextField
      {...form.field('secret')}
      label={t(`messaging.providers.secrets.${kind}`)}
      hint={isKept ? t('messaging.providers.secretKept') : newHint}
      type="password"
    />
  );

  return (
    <FormDialog
      title={t(`messaging.providers.titles.${channel}`)}
      form={form}
      onClose={onClose}
      isWide
    >
      <SelectField
        {...form.field('kind')}
        label={t('messaging.providers.kind')}
        // What was typed for one provider must not go to another.
        onChange={(chosen) => form.set({ kind: chosen, secret: '' })}
        options={providerKinds[channel].map((value) => ({
          value,
          label: t(`messaging.providers.kinds.${value}`),
        }))}
      />
      <Fields form={form} channel={channel} secret={secret} />
    </FormDialog>
  );
}

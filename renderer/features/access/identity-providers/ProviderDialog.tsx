import { useState, type ReactNode } from 'react';
import {
  addressesFor,
  identityProviders,
  type IdentityProvider,
  type ProviderKind,
} from '#contract/access/identity-providers';
import { t, useOperation, useWrite } from '#renderer/core';
import {
  Alert,
  Columns,
  CopyList,
  FormDialog,
  MultiSelectField,
  notify,
  Switch,
  TextField,
  TwoLines,
  useForm,
} from '#renderer/ui';
import { ConnectionFields } from './ConnectionFields.tsx';
import { connectionFrom, initialValues } from './provider-values.ts';

interface ProviderDialogProps {
  kind: ProviderKind;
  serviceUrl: string;
  provider?: IdentityProvider;
  onClose: () => void;
}

export function ProviderDialog({
  kind,
  serviceUrl,
  provider,
  onClose,
}: ProviderDialogProps): ReactNode {
  const write = useWrite();
  const [providerId] = useState(() => provider?.providerId ?? crypto.randomUUID());
  const proven = (useOperation(identityProviders.domains, {}).data?.rows ?? [])
    .filter(({ provenAt }) => provenAt)
    .map(({ domainName }) => domainName);
  const form = useForm({
    initial: initialValues(kind, proven, provider),
    async submit(values) {
      const { name, domains, asksEveryTime } = values;
      const fields = { name, domains, asksEveryTime, connection: connectionFrom(kind, values) };
      await (provider
        ? write(identityProviders.edit, { ...fields, providerId })
        : write(identityProviders.add, { ...fields, newProviderId: providerId }));
      notify('good', t(provider ? 'idp.saved' : 'idp.added', { name }));
      onClose();
    },
  });
  const addresses = addressesFor(serviceUrl, providerId);
  const toCopy =
    kind === 'saml' ? (['entityId', 'consumer', 'metadata'] as const) : (['redirect'] as const);
  const changesWho = (['tenantId', 'authority', 'issuer', 'subjectAttribute'] as const).some(
    (name) => (provider?.settings[name] ?? form.values[name]) !== form.values[name],
  );
  const isAtRisk = !!provider?.links && (changesWho || !!form.values.metadata);

  return (
    <FormDialog
      title={
        provider
          ? t('idp.form.edit', { name: provider.name })
          : t('idp.form.add', { kind: t(`idp.kinds.${kind}`) })
      }
      form={form}
      onClose={onClose}
      isWide
    >
      <TwoLines strong note={t(`idp.guides.${kind}`)}>
        {t(provider ? 'idp.form.there' : 'idp.form.thereFirst')}
      </TwoLines>
      <CopyList items={toCopy.map((name) => [t(`idp.addresses.${name}`), addresses[name]])} />
      <TwoLines strong note={null}>
        {t('idp.form.here')}
      </TwoLines>
      <ConnectionFields form={form} kind={kind} isSaved={!!provider} />
      {isAtRisk && <Alert tone="caution">{t('idp.form.linksAtRisk')}</Alert>}
      <Columns>
        <TextField
          {...form.field('name')}
          label={t('idp.form.name')}
          hint={t('idp.form.nameHint')}
        />
        <MultiSelectField
          {...form.field('domains')}
          label={t('idp.domains.title')}
          hint={t(proven.length > 0 ? 'idp.form.domainsHint' : 'idp.form.noProvenDomain')}
          placeholder={t('idp.noDomain')}
          options={proven.map((value) => ({ value, label: value }))}
        />
      </Columns>
      <Switch
        {...form.field('asksEveryTime')}
        label={t('idp.form.asksEveryTime')}
        hint={t('idp.form.asksEveryTimeHint')}
      />
    </FormDialog>
  );
}

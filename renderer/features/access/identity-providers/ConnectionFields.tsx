import { Upload } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { FileTrigger } from 'react-aria-components';
import { largestMetadata, type ProviderKind } from '#contract/access/identity-providers';
import { t } from '#renderer/core';
import { Alert, Button, Columns, Note, Row, TextField, type FormHandle } from '#renderer/ui';
import type { ProviderValues } from './provider-values.ts';

interface FieldsProps {
  form: FormHandle<ProviderValues>;
  kind: ProviderKind;
  isSaved: boolean;
}

function SamlFields({ form, isSaved }: FieldsProps): ReactNode {
  const [isUnread, setUnread] = useState(false);
  const { fileName, metadataUrl } = form.values;
  const choose = async (file: File): Promise<void> => {
    const metadata = file.size > largestMetadata ? '' : await file.text().catch(() => '');
    setUnread(!metadata);
    if (metadata) form.set({ metadata, fileName: file.name, metadataUrl: '' });
  };
  return (
    <>
      <TextField
        {...form.field('metadataUrl')}
        onChange={(url) => form.set({ metadataUrl: url, metadata: '', fileName: '' })}
        label={t('idp.form.metadataUrl')}
      />
      <Row>
        <FileTrigger onSelect={(files) => files?.[0] && void choose(files[0])}>
          <Button isSmall icon={Upload}>
            {t('idp.form.chooseFile')}
          </Button>
        </FileTrigger>
        <Note>{fileName || (isSaved && !metadataUrl && t('idp.form.fileKept'))}</Note>
      </Row>
      {isUnread && <Alert tone="bad">{t('idp.form.fileUnread')}</Alert>}
      <Columns>
        {(['subjectAttribute', 'addressAttribute'] as const).map((name) => (
          <TextField
            key={name}
            {...form.field(name)}
            label={t(`idp.form.${name}`)}
            hint={t(`idp.form.${name}Hint`)}
          />
        ))}
      </Columns>
    </>
  );
}

export function ConnectionFields(props: FieldsProps): ReactNode {
  const { form, kind, isSaved } = props;
  if (kind === 'saml') return <SamlFields {...props} />;
  return (
    <>
      {kind === 'microsoft' && (
        <Columns>
          <TextField {...form.field('tenantId')} label={t('idp.form.tenantId')} />
          <TextField
            {...form.field('authority')}
            label={t('idp.form.authority')}
            hint={t('idp.form.authorityHint')}
          />
        </Columns>
      )}
      {kind === 'oidc' && <TextField {...form.field('issuer')} label={t('idp.form.issuer')} />}
      <Columns>
        <TextField {...form.field('clientId')} label={t('idp.form.clientId')} />
        <TextField
          {...form.field('clientSecret')}
          type="password"
          label={t('idp.form.clientSecret')}
          hint={isSaved ? t('idp.form.secretKept') : undefined}
        />
      </Columns>
    </>
  );
}

import { FileUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { FileTrigger } from 'react-aria-components';
import { samlNameId, usualAttributes, type SamlSettings } from '#contract/access/applications';
import { sso } from '#contract/access/sso';
import { failureOf, type OutputOf } from '#contract/platform/core';
import { t, useCall } from '#renderer/core';
import { kindForm, linesOf } from '#renderer/features/access/applications';
import {
  Alert,
  Button,
  SelectField,
  Switch,
  TextArea,
  TextField,
  type FormHandle,
} from '#renderer/ui';
import { AttributesField, sourceOption } from './AttributesField.tsx';

function valuesOf(settings: Partial<SamlSettings>) {
  return {
    entityId: settings.entityId ?? '',
    consumerUrls: settings.consumerUrls?.join('\n') ?? '',
    nameId: settings.nameId ?? 'email',
    attributes: settings.attributes ?? usualAttributes,
    requestCertificate: settings.requestCertificate ?? '',
    allowsUnsolicited: settings.allowsUnsolicited ?? true,
    relayState: settings.relayState ?? '',
  };
}

type Values = ReturnType<typeof valuesOf>;

function MetadataChoice({
  onRead,
}: {
  onRead: (found: OutputOf<typeof sso.readMetadata>) => void;
}): ReactNode {
  const call = useCall();
  const [outcome, setOutcome] = useState<{ tone: 'good' | 'bad'; text: string }>();
  const read = async (file: File): Promise<void> => {
    try {
      onRead(await call(sso.readMetadata, { metadata: await file.slice(0, 600_000).text() }));
      setOutcome({ tone: 'good', text: t('sso.saml.metadataRead', { name: file.name }) });
    } catch (error) {
      setOutcome({ tone: 'bad', text: failureOf(error).message });
    }
  };
  const choose = (
    <FileTrigger onSelect={(files) => files?.[0] && void read(files[0])}>
      <Button isSmall icon={FileUp}>
        {t('sso.saml.chooseMetadata')}
      </Button>
    </FileTrigger>
  );
  return (
    <Alert tone={outcome?.tone ?? 'neutral'} action={choose}>
      {outcome?.text ?? t('sso.saml.metadataHint')}
    </Alert>
  );
}

function Fields({ form }: { form: FormHandle<Values> }): ReactNode {
  const described = <Name extends Exclude<keyof Values, 'attributes'>>(name: Name) => {
    const key: Exclude<keyof Values, 'attributes'> = name;
    const words = { label: t(`sso.saml.fields.${key}`), hint: t(`sso.saml.hints.${key}`) };
    return { ...form.field(name), ...words };
  };
  return (
    <>
      <MetadataChoice
        onRead={(found) => {
          const { entityId, consumerUrls, nameId, requestCertificate } = valuesOf(found);
          form.set({ entityId, consumerUrls, nameId, requestCertificate });
        }}
      />
      <TextField {...described('entityId')} />
      <TextArea {...described('consumerUrls')} rows={2} />
      <SelectField {...described('nameId')} options={samlNameId.options.map(sourceOption)} />
      <AttributesField {...form.field('attributes')} />
      <TextArea {...described('requestCertificate')} rows={2} />
      <Switch {...described('allowsUnsolicited')} />
      {form.values.allowsUnsolicited && <TextField {...described('relayState')} />}
    </>
  );
}

export const SamlForm = kindForm({
  kind: 'saml',
  valuesOf,
  settingsOf: ({ entityId, nameId, attributes, allowsUnsolicited, relayState, ...typed }) => ({
    kind: 'saml',
    ...{ entityId, nameId, attributes, allowsUnsolicited, relayState },
    consumerUrls: linesOf(typed.consumerUrls),
    requestCertificate: typed.requestCertificate.trim() || null,
  }),
  Fields,
});

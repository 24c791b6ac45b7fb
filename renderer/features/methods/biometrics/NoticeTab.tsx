import { useState, type ReactNode } from 'react';
import { biometrics, type ConsentDocument } from '#contract/methods/biometrics';
import { asPlaceholder } from '#contract/people/messaging';
import { languages } from '#contract/platform/core';
import { t, useMay, useOperation, useWrite } from '#renderer/core';
import {
  Alert,
  Button,
  Columns,
  ConfirmDialog,
  Loaded,
  notify,
  PageForm,
  Row,
  SelectField,
  Submit,
  Text,
  TextArea,
  useForm,
  useTableState,
} from '#renderer/ui';

function Editor({
  saved: { language, version, wording, isCustom },
}: {
  saved: ConsentDocument;
}): ReactNode {
  const write = useWrite();
  const mayEdit = useMay()(biometrics.saveConsentDocument);
  const [isResetting, setResetting] = useState(false);
  const announce = (published: ConsentDocument): void =>
    notify('good', t('biometrics.notice.published', { version: published.version }));
  const form = useForm({
    initial: { wording },
    submit: (edited) =>
      write(biometrics.saveConsentDocument, { language, ...edited }).then(announce),
  });
  const actions = mayEdit ? (
    <Row justify="end">
      {isCustom && (
        <Button onPress={() => setResetting(true)}>{t('biometrics.notice.reset')}</Button>
      )}
      <Submit form={form} isDisabled={!form.isDirty}>
        {t('biometrics.notice.publish', { version: version + 1 })}
      </Submit>
    </Row>
  ) : (
    <Text muted>{t('settings.readOnly')}</Text>
  );
  return (
    <>
      {!isCustom && <Alert tone="info">{t(`biometrics.notice.standard.${language}`)}</Alert>}
      <PageForm form={form} actions={actions}>
        <TextArea
          {...form.field('wording')}
          label={t('biometrics.notice.wording', { version })}
          hint={t('biometrics.notice.hint', { placeholder: asPlaceholder('company') })}
          rows={13}
          isDisabled={!mayEdit}
        />
      </PageForm>
      {isResetting && (
        <ConfirmDialog
          title={t('biometrics.notice.resetTitle')}
          action={t('biometrics.notice.publish', { version: version + 1 })}
          onClose={() => setResetting(false)}
          onConfirm={() => write(biometrics.resetConsentDocument, { language }).then(announce)}
        >
          {t('biometrics.notice.resetBody')}
        </ConfirmDialog>
      )}
    </>
  );
}

export function NoticeTab(): ReactNode {
  const state = useTableState();
  const language = languages.find((code) => code === state.filter('language')) ?? 'en';
  const query = useOperation(biometrics.consentDocument, { language });
  return (
    <>
      <Columns>
        <SelectField
          label={t('messaging.templates.language')}
          value={language}
          onChange={(code) => state.setFilter('language', code)}
          options={languages.map((value) => ({
            value,
            label: t(`messaging.templates.languages.${value}`),
          }))}
        />
      </Columns>
      <Loaded query={query}>
        {(saved) => <Editor key={`${saved.language} ${saved.version}`} saved={saved} />}
      </Loaded>
    </>
  );
}

import { useState, type ReactNode } from 'react';
import {
  asPlaceholder,
  fillTemplate,
  messaging,
  placeholdersOf,
  type MailTemplate,
  type Wording,
} from '#contract/people/messaging';
import { languages, type Language } from '#contract/platform/core';
import { t, useMay, useOperation, useOperator, useWrite } from '#renderer/core';
import {
  Button,
  Card,
  Columns,
  ConfirmDialog,
  Loaded,
  Note,
  notify,
  PageForm,
  Row,
  SelectField,
  Stack,
  Submit,
  Text,
  TextArea,
  TextField,
  useForm,
  useTableState,
} from '#renderer/ui';
import styles from './Messaging.module.css';

function Preview({ template, subject, body }: Wording & Pick<MailTemplate, 'template'>): ReactNode {
  const { user, company } = useOperator();
  const examples = {
    ...{ name: user.fullName, userName: user.userName, company: company.companyName },
    ...{ code: '482913', link: 'https://lanyard.example/…', minutes: 5, hours: 24, days: 7 },
    factor: 'PIN',
    notice: t('billing.exampleNotice'),
  };
  const allowed = placeholdersOf(template);
  const values = Object.fromEntries(
    Object.entries(examples).filter(([name]) => allowed.includes(name)),
  );
  const hint = <Note>{t('messaging.templates.previewHint')}</Note>;
  return (
    <Card title={t('messaging.templates.preview')} actions={hint}>
      <div className={styles.preview}>
        <Stack>
          <Text strong>{fillTemplate(subject, values)}</Text>
          <p>{fillTemplate(body, values)}</p>
        </Stack>
      </div>
    </Card>
  );
}

function Editor({ language, saved }: { language: Language; saved: MailTemplate }): ReactNode {
  const write = useWrite();
  const isDisabled = !useMay()(messaging.saveTemplate);
  const [isResetting, setResetting] = useState(false);
  const { template, subject, body, isCustom } = saved;
  const form = useForm({
    initial: { subject, body },
    async submit(wording) {
      await write(messaging.saveTemplate, { language, template, ...wording });
      notify('good', t('messaging.templates.saved'));
    },
  });
  const actions = isDisabled ? (
    <Text muted>{t('settings.readOnly')}</Text>
  ) : (
    <Row justify="end">
      {isCustom && (
        <Button onPress={() => setResetting(true)}>{t('messaging.templates.reset.action')}</Button>
      )}
      <Submit form={form}>{t('common.save')}</Submit>
    </Row>
  );
  const placeholders = placeholdersOf(template).map(asPlaceholder).join(', ');

  return (
    <Columns>
      <PageForm form={form} actions={actions}>
        <TextField
          {...form.field('subject')}
          label={t('messaging.templates.subject')}
          isDisabled={isDisabled}
        />
        <TextArea
          {...form.field('body')}
          label={t('messaging.templates.body')}
          hint={t('messaging.templates.bodyHint', { placeholders })}
          rows={10}
          isDisabled={isDisabled}
        />
      </PageForm>
      <Preview template={template} {...form.values} />
      {isResetting && (
        <ConfirmDialog
          title={t('messaging.templates.reset.title', {
            name: t(`messaging.kinds.${template}`),
            language: t(`messaging.templates.languages.${language}`),
          })}
          action={t('messaging.templates.reset.confirm')}
          isDanger
          onClose={() => setResetting(false)}
          onConfirm={() => write(messaging.resetTemplates, { language, template })}
          done={t('messaging.templates.reset.done')}
        >
          {t('messaging.templates.reset.body')}
        </ConfirmDialog>
      )}
    </Columns>
  );
}

/** The choice of mail and language is in the address, so that changing it asks about unsaved text. */
export function Templates(): ReactNode {
  const state = useTableState();
  const language = languages.find((code) => code === state.filter('language')) ?? 'en';
  const query = useOperation(messaging.templates, { language });
  const rows = query.data?.rows ?? [];
  const chosen = rows.find(({ template }) => template === state.filter('mail')) ?? rows[0];
  const options = rows.map(({ template, isCustom }) => {
    const name = t(`messaging.kinds.${template}`);
    return { value: template, label: isCustom ? t('messaging.templates.custom', { name }) : name };
  });
  return (
    <>
      <Columns>
        <SelectField<string>
          label={t('messaging.templates.mail')}
          value={chosen?.template ?? ''}
          onChange={(template) => state.setFilter('mail', template)}
          options={options}
        />
        <SelectField
          label={t('messaging.templates.language')}
          hint={language === 'es' ? t('messaging.templates.machine') : undefined}
          value={language}
          onChange={(code) => state.setFilter('language', code)}
          options={languages.map((value) => ({
            value,
            label: t(`messaging.templates.languages.${value}`),
          }))}
        />
      </Columns>
      <Loaded query={query}>
        {() =>
          chosen && (
            <Editor key={JSON.stringify([language, chosen])} language={language} saved={chosen} />
          )
        }
      </Loaded>
    </>
  );
}

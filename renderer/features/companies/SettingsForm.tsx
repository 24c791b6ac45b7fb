import type { ReactNode } from 'react';
import type { consoleWords } from '../../../assets/languages/en/console/index.ts';
import { t, useMay } from '../../core/index.ts';
import {
  Button,
  notify,
  PageForm,
  Row,
  Text,
  useForm,
  type FieldProps,
  type FormHandle,
  type FormState,
} from '../../ui/index.ts';

type FieldName = keyof typeof consoleWords.settings.fields;

const labelOf = (name: FieldName): string => t(`settings.fields.${name}`);

export interface SettingsFormHandle<Values> extends FormHandle<Values> {
  /** As `field`, with its label, and disabled for someone who may only look. */
  setting<Name extends keyof Values & FieldName>(name: Name): FieldProps<Values[Name]>;
}

export function useSettingsForm<Values extends object>(
  initial: Values,
  save: (values: Values) => Promise<unknown>,
): SettingsFormHandle<Values> {
  const isDisabled = !useMay()('settings.edit');
  const form = useForm({
    initial,
    async submit(values) {
      await save(values);
      notify('good', t('settings.saved'));
    },
  });
  return {
    ...form,
    setting: (name) => ({
      ...form.field(name),
      label: labelOf(name),
      isDisabled,
    }),
  };
}

export function SettingsForm({
  form,
  children,
}: {
  form: FormState;
  children: ReactNode;
}): ReactNode {
  const actions = (
    <Row justify="end">
      {useMay()('settings.edit') ? (
        <Button type="submit" variant="primary" isPending={form.isPending}>
          {t('common.save')}
        </Button>
      ) : (
        <Text muted>{t('settings.readOnly')}</Text>
      )}
    </Row>
  );
  return (
    <PageForm form={form} actions={actions}>
      {children}
    </PageForm>
  );
}

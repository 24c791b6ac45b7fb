import { type Catalogue } from '#contract/platform/core';
import type { ReactNode } from 'react';
import type { Permission } from '#contract/platform/core';
import { t, useMay } from '#renderer/core';
import {
  notify,
  PageForm,
  Row,
  Submit,
  Text,
  useForm,
  type FieldProps,
  type FormHandle,
  type FormState,
} from '#renderer/ui';

type FieldName = keyof Catalogue<'console'>['settings']['fields'];

const labelOf = (name: FieldName): string => t(`settings.fields.${name}`);

export interface SettingsFormHandle<Values> extends FormHandle<Values> {
  mayEdit: boolean;
  /** As `field`, with its label, and disabled for someone who may only look. */
  setting<Name extends keyof Values & FieldName>(name: Name): FieldProps<Values[Name]>;
}

export function useSettingsForm<Values extends object>(
  initial: Values,
  save: (values: Values) => Promise<unknown>,
  permission: Permission = 'settings.edit',
): SettingsFormHandle<Values> {
  const mayEdit = useMay()(permission);
  const form = useForm({
    initial,
    async submit(values) {
      await save(values);
      notify('good', t('settings.saved'));
    },
  });
  return {
    ...form,
    mayEdit,
    setting: (name) => ({
      ...form.field(name),
      label: labelOf(name),
      isDisabled: !mayEdit,
    }),
  };
}

export function SettingsForm({
  form,
  children,
}: {
  form: FormState & { mayEdit: boolean };
  children: ReactNode;
}): ReactNode {
  const actions = (
    <Row justify="end">
      {form.mayEdit ? (
        <Submit form={form}>{t('common.save')}</Submit>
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

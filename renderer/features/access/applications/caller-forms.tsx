// The two kinds that call `Auth/VerifyAuth` themselves.
import { emrIdSource } from '#contract/access/applications';
import { t } from '#renderer/core';
import { SelectField } from '#renderer/ui';
import { kindForm } from './kind-form.tsx';

export const ApiForm = kindForm({
  kind: 'api',
  valuesOf: () => ({}),
  settingsOf: () => ({ kind: 'api' }),
});

export const EpicForm = kindForm({
  kind: 'epic',
  valuesOf: ({ emrIdIs = 'roster' }) => ({ emrIdIs }),
  settingsOf: ({ emrIdIs }) => ({ kind: 'epic', emrIdIs }),
  Fields: ({ form }) => (
    <SelectField
      {...form.field('emrIdIs')}
      label={t('applications.emrId.label')}
      hint={t('applications.emrId.hint')}
      options={emrIdSource.options.map((value) => ({
        value,
        label: t(`applications.emrId.${value}`),
      }))}
    />
  ),
});

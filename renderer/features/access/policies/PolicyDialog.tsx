import type { ReactNode } from 'react';
import { lanyardItself } from '#contract/access/applications';
import { policies, type Policy } from '#contract/access/policies';
import { t, useWrite } from '#renderer/core';
import { useApplicationOptions } from '#renderer/features/access/applications';
import {
  FormDialog,
  MultiSelectField,
  notify,
  TextField,
  useForm,
  type Closable,
} from '#renderer/ui';
import { idsIn } from './parts.tsx';

export function PolicyDialog({ policy, onClose }: Closable<{ policy?: Policy }>): ReactNode {
  const write = useWrite();
  const options = useApplicationOptions().filter(({ value }) => value !== lanyardItself);
  const form = useForm({
    initial: { name: policy?.name ?? '', applicationIds: idsIn(policy?.applications ?? []) },
    async submit(fields) {
      await write(policies.save, { policyId: policy?.policyId ?? undefined, ...fields });
      notify('good', t('policies.saved', fields));
      onClose();
    },
  });
  return (
    <FormDialog
      title={policy ? t('policies.policy.edit', policy) : t('policies.policy.add')}
      form={form}
      onClose={onClose}
    >
      <TextField {...form.field('name')} label={t('policies.name')} autoFocus />
      <MultiSelectField
        {...form.field('applicationIds')}
        label={t('policies.policy.applications')}
        hint={t('policies.policy.applicationsHint')}
        placeholder={t('policies.policy.noneChosen')}
        options={options}
      />
    </FormDialog>
  );
}

import type { ReactNode } from 'react';
import { enrolmentLine, optionalStep, type Line } from '#contract/epcs';
import { bodyPart } from '#contract/platform/capture';
import { message } from '#contract/platform/core';
import { t, useWrite } from '#renderer/core';
import { GroupField } from '#renderer/features/people/groups';
import {
  FormDialog,
  MultiSelectField,
  SelectField,
  TextField,
  useForm,
  type Closable,
} from '#renderer/ui';

const badgeDrive: Omit<Line, 'lineId'> = {
  name: '',
  groupId: null,
  steps: ['badge'],
  part: 'face',
};

export function LineDialog({ line, onClose }: Closable<{ line: Line | undefined }>): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { ...(line ?? badgeDrive), audience: line && !line.groupId ? 'roster' : 'group' },
    check: ({ audience, groupId }) => ({
      groupId: audience === 'group' && !groupId ? message('fields', 'required') : undefined,
    }),
    submit: ({ audience, groupId, ...fields }) =>
      write(enrolmentLine.save, { ...fields, groupId: audience === 'group' ? groupId : null }).then(
        onClose,
      ),
  });
  const { audience, steps } = form.values;

  return (
    <FormDialog title={t(line ? 'line.edit' : 'line.add')} form={form} onClose={onClose}>
      <TextField {...form.field('name')} label={t('line.name')} autoFocus />
      <SelectField
        {...form.field('audience')}
        label={t('line.audience')}
        hint={audience === 'roster' ? t('line.rosterHint') : undefined}
        options={[
          { value: 'roster', label: t('line.roster') },
          { value: 'group', label: t('line.aGroup') },
        ]}
      />
      {audience === 'group' && (
        <GroupField
          {...form.field('groupId')}
          label={t('groups.group')}
          placeholder={t('line.findGroup')}
        />
      )}
      <MultiSelectField
        {...form.field('steps')}
        label={t('epcs.fields.steps')}
        placeholder={t('line.noSteps')}
        options={optionalStep.options.map((value) => ({ value, label: t(`line.steps.${value}`) }))}
      />
      {steps.includes('biometric') && (
        <SelectField
          {...form.field('part')}
          label={t('line.part')}
          hint={t('bio.notForEpcs')}
          options={bodyPart.options.map((value) => ({ value, label: t(`bio.parts.${value}`) }))}
        />
      )}
    </FormDialog>
  );
}

import type { ReactNode } from 'react';
import {
  badgeFromWritten,
  badges,
  evidentForm,
  numberForms,
  type BadgeId,
  type CustomLayout,
  type NumberForm,
} from '#contract/methods/badges';
import { invalidFields, message } from '#contract/platform/core';
import { t, useOperation } from '#renderer/core';
import { Alert, FormDialog, SelectField, TextField, useForm } from '#renderer/ui';

interface TypedNumberDialogProps {
  title: string;
  onNumber: (
    id: BadgeId,
    written: { printedNumber: string; format: CustomLayout | undefined },
  ) => Promise<void>;
  onClose: () => void;
}

export function TypedNumberDialog({ title, onNumber, onClose }: TypedNumberDialogProps): ReactNode {
  const layouts = useOperation(badges.layouts, {}).data?.rows ?? [];
  // A number stands for one of the company's own layouts, by its place in their list.
  const form = useForm<{ printedNumber: string; written: NumberForm | 'automatic' | number }>({
    initial: { printedNumber: '', written: 'automatic' },
    submit({ printedNumber, written }) {
      const format = typeof written === 'number' ? layouts[written] : undefined;
      const chosen = typeof written === 'number' ? 'facilityCard' : written;
      const numberForm = chosen === 'automatic' ? evidentForm(printedNumber) : chosen;
      if (!numberForm) throw invalidFields({ written: t('badges.typed.ambiguous') });
      const text = format?.facilityBits === 0 ? `0,${printedNumber}` : printedNumber;
      const id = badgeFromWritten(text, numberForm, format);
      if (!id) throw invalidFields({ printedNumber: message('fields', 'printedNumber') });
      return onNumber(id, { printedNumber, format });
    },
  });
  return (
    <FormDialog title={title} form={form} action={t('badges.typed.action')} onClose={onClose}>
      <TextField
        {...form.field('printedNumber')}
        takesBadge
        label={t('badges.typed.number')}
        hint={t('badges.typed.numberHint')}
        autoFocus
      />
      <SelectField
        {...form.field('written')}
        label={t('badges.typed.written')}
        options={[
          ...(['automatic', ...numberForms] as const).map((value) => ({
            value,
            label: t(`readers.forms.${value}`),
          })),
          ...layouts.map(({ name }, value) => ({ value, label: name })),
        ]}
      />
      <Alert tone="info">{t('badges.typed.unconfirmed')}</Alert>
    </FormDialog>
  );
}

import type { ReactNode } from 'react';
import {
  badgeFromWritten,
  evidentForm,
  numberForms,
  type BadgeId,
  type NumberForm,
} from '../../../contract/badges/index.ts';
import { invalidFields, message } from '../../../contract/core/index.ts';
import { t } from '../../core/index.ts';
import { Alert, FormDialog, SelectField, TextField, useForm } from '../../ui/index.ts';

interface TypedNumberDialogProps {
  title: string;
  onNumber: (id: BadgeId, printedNumber: string) => Promise<void>;
  onClose: () => void;
}

export function TypedNumberDialog({ title, onNumber, onClose }: TypedNumberDialogProps): ReactNode {
  const form = useForm<{ printedNumber: string; written: NumberForm | 'automatic' }>({
    initial: { printedNumber: '', written: 'automatic' },
    submit({ printedNumber, written }) {
      const numberForm = written === 'automatic' ? evidentForm(printedNumber) : written;
      if (!numberForm) throw invalidFields({ written: t('badges.typed.ambiguous') });
      const id = badgeFromWritten(printedNumber, numberForm);
      if (!id) throw invalidFields({ printedNumber: message('fields', 'printedNumber') });
      return onNumber(id, printedNumber);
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
        options={(['automatic', ...numberForms] as const).map((value) => ({
          value,
          label: t(`readers.forms.${value}`),
        }))}
      />
      <Alert tone="info">{t('badges.typed.unconfirmed')}</Alert>
    </FormDialog>
  );
}

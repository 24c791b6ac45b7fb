import type { ReactNode } from 'react';
import {
  numberForms,
  wiegandFormatNames,
  type WiegandFormat,
} from '../../../contract/badges/index.ts';
import { desktop, type ReaderView } from '../../../contract/desktop/index.ts';
import { keptParts, type ReaderProfile } from '../../../contract/readers/index.ts';
import { t, useCall } from '../../core/index.ts';
import { Alert, FormDialog, readerName, SelectField, Switch, useForm } from '../../ui/index.ts';

export function ProfileDialog({
  reader,
  onClose,
}: {
  reader: ReaderView;
  onClose: () => void;
}): ReactNode {
  const call = useCall();
  const form = useForm<Omit<ReaderProfile, 'format'> & { format: WiegandFormat | 'none' }>({
    initial: { ...reader.profile, format: reader.profile.format ?? 'none' },
    async submit({ format, ...profile }) {
      await call(desktop.saveReaderProfile, {
        readerId: reader.id,
        profile: { ...profile, format: format === 'none' ? null : format },
      });
      onClose();
    },
  });
  return (
    <FormDialog
      title={t('readers.profile.title', { name: readerName(reader) })}
      form={form}
      action={t('common.save')}
      onClose={onClose}
    >
      {reader.family === 'keyboard' && (
        <SelectField
          {...form.field('form')}
          label={t('readers.profile.form')}
          options={(['automatic', ...numberForms] as const).map((value) => ({
            value,
            label: t(`readers.forms.${value}`),
          }))}
        />
      )}
      {reader.family === 'omnikey' && (
        <Switch
          label={t('readers.profile.preferUid')}
          value={form.values.form === 'hex'}
          onChange={(isOn) => form.set({ form: isOn ? 'hex' : 'automatic' })}
        />
      )}
      <Switch {...form.field('reversed')} label={t('readers.profile.reversed')} />
      <SelectField
        {...form.field('keep')}
        label={t('readers.profile.keep')}
        options={keptParts.map((value) => ({ value, label: t(`readers.keep.${value}`) }))}
      />
      <SelectField
        {...form.field('format')}
        label={t('readers.profile.format')}
        options={(['none', ...wiegandFormatNames] as const).map((value) => ({
          value,
          label: t(`readers.formats.${value}`),
        }))}
      />
      {form.values.format !== 'none' && (
        <Switch {...form.field('parityIncluded')} label={t('readers.profile.parityIncluded')} />
      )}
      <Alert tone="info">{t('readers.calibrate.changes')}</Alert>
    </FormDialog>
  );
}

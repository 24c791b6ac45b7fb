import type { ReactNode } from 'react';
import { desktop, type ReaderView } from '#contract/hosting/desktop';
import { badges, numberForms, wiegandFormatNames } from '#contract/methods/badges';
import { keptParts } from '#contract/methods/readers';
import { t, useCall, useOperation } from '#renderer/core';
import {
  Alert,
  FormDialog,
  readerName,
  SelectField,
  Switch,
  useForm,
  type Closable,
} from '#renderer/ui';
import { formatName } from './describe.ts';

export function ProfileDialog({ reader, onClose }: Closable<{ reader: ReaderView }>): ReactNode {
  const call = useCall();
  const { format: present } = reader.profile;
  const own = useOperation(badges.layouts, {}).data?.rows ?? [];
  // A layout that the company has since dropped stays on offer for the reader that uses it.
  const formats = new Map(
    [null, ...wiegandFormatNames, ...own, present].map((format) => [
      JSON.stringify(format),
      format,
    ]),
  );
  const form = useForm({
    initial: { ...reader.profile, format: JSON.stringify(present) },
    async submit({ format, ...profile }) {
      await call(desktop.saveReaderProfile, {
        readerId: reader.id,
        profile: { ...profile, format: formats.get(format) ?? null },
      });
      onClose();
    },
  });
  return (
    <FormDialog
      title={t('readers.profile.title', { name: readerName(reader) })}
      form={form}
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
        options={[...formats].map(([value, format]) => ({ value, label: formatName(format) }))}
      />
      {formats.get(form.values.format) && (
        <Switch {...form.field('parityIncluded')} label={t('readers.profile.parityIncluded')} />
      )}
      <Alert tone="info">{t('readers.calibrate.changes')}</Alert>
    </FormDialog>
  );
}

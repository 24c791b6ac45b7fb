import { useId, type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { serialProtocols, type SerialReader } from '#contract/methods/readers';
import { t, useCall, useReaders } from '#renderer/core';
import { FormDialog, SelectField, TextField, useForm } from '#renderer/ui';

export function AddSerialDialog({ onClose }: { onClose: () => void }): ReactNode {
  const call = useCall();
  const { serialPorts } = useReaders();
  const suggestions = useId();
  const form = useForm<SerialReader>({
    initial: { path: serialPorts[0] ?? '', protocol: 'twn4' },
    submit: (reader) => call(desktop.addSerialReader, reader).then(onClose),
  });
  return (
    <FormDialog
      title={t('readers.serial.add')}
      form={form}
      action={t('readers.serial.action')}
      onClose={onClose}
    >
      <TextField
        {...form.field('path')}
        label={t('readers.serial.port')}
        hint={t('readers.serial.portHint')}
        list={suggestions}
        autoFocus
      >
        <datalist id={suggestions}>
          {serialPorts.map((path) => (
            <option key={path} value={path} />
          ))}
        </datalist>
      </TextField>
      <SelectField
        {...form.field('protocol')}
        label={t('readers.serial.model')}
        options={serialProtocols.map((value) => ({
          value,
          label: t(`readers.serial.models.${value}`),
        }))}
      />
    </FormDialog>
  );
}

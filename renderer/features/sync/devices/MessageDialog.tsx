import type { ReactNode } from 'react';
import { stationMessageHours, stationMessages } from '#contract/sync/devices';
import { t, useWrite } from '#renderer/core';
import { FormDialog, notify, TextField, useForm } from '#renderer/ui';

interface MessageDialogProps {
  to: { deviceId: string } | { workstationGroupId: string };
  name: string;
  onClose: () => void;
}

export function MessageDialog({ to, name, onClose }: MessageDialogProps): ReactNode {
  const write = useWrite();
  const form = useForm({
    initial: { text: '' },
    async submit({ text }) {
      const { sent } = await write(stationMessages.send, { ...to, text });
      notify('good', t('stationMessages.sent', { count: sent }));
      onClose();
    },
  });
  return (
    <FormDialog
      {...{ form, onClose }}
      title={t('stationMessages.to', { name })}
      action={t('here.send')}
    >
      <TextField
        {...form.field('text')}
        label={t('here.message')}
        hint={t('stationMessages.hint', { hours: stationMessageHours })}
        autoFocus
      />
    </FormDialog>
  );
}

import type { ReactNode } from 'react';
import { t } from '#renderer/core';
import { FormDialog, TextField, useForm } from '#renderer/ui';

interface NoteDialogProps {
  title: string;
  action: string;
  onConfirm: (note: string) => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** For what one person can stop at once, and must give a reason for. */
export function NoteDialog({ onConfirm, children, ...dialog }: NoteDialogProps): ReactNode {
  const form = useForm({
    initial: { note: '' },
    submit: ({ note }) => onConfirm(note).then(dialog.onClose),
  });
  return (
    <FormDialog {...dialog} form={form} isAlert isDanger>
      <p>{children}</p>
      <TextField
        {...form.field('note')}
        label={t('signing.reason')}
        hint={t('signing.reasonHint')}
        autoFocus
      />
    </FormDialog>
  );
}

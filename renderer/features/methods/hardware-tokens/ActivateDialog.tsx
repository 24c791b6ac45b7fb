import type { ReactNode } from 'react';
import { t } from '#renderer/core';
import { FormDialog } from '#renderer/ui';
import { useActivation } from './use-activation.tsx';

type ActivateProps = Parameters<typeof useActivation>[0] & { onClose: () => void };

export function ActivateDialog({ onClose, ...given }: ActivateProps): ReactNode {
  const { form, title, fields } = useActivation(given, onClose);
  return (
    <FormDialog title={title} form={form} action={t('tokens.activate.activate')} onClose={onClose}>
      {fields}
    </FormDialog>
  );
}

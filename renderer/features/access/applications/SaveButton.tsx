import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { t, useCall } from '#renderer/core';
import { Button, notify, notifyFailure } from '#renderer/ui';

/** For what the other side wants as a file, such as a certificate. */
export function SaveButton({
  label,
  ...file
}: Record<'label' | 'fileName' | 'text', string>): ReactNode {
  const call = useCall();
  const save = (): void =>
    void call(desktop.saveText, file).then(
      (path) => path && notify('good', t('applications.savedAs', { path })),
      notifyFailure,
    );
  return (
    <Button isSmall icon={Download} onPress={save}>
      {label}
    </Button>
  );
}

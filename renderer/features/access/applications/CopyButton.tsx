import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { t, useCall } from '#renderer/core';
import { Button, notify, notifyFailure } from '#renderer/ui';

export function CopyButton({ text, label }: { text: string; label: string }): ReactNode {
  const call = useCall();
  const copy = (): void =>
    void call(desktop.copyText, { text }).then(
      () => notify('good', t('applications.credential.copied')),
      notifyFailure,
    );
  return (
    <Button isSmall icon={Copy} onPress={copy}>
      {label}
    </Button>
  );
}

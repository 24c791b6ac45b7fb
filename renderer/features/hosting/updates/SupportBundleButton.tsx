import { LifeBuoy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { t, useCall } from '#renderer/core';
import { Button, notify, notifyFailure } from '#renderer/ui';

export function SupportBundleButton(): ReactNode {
  const call = useCall();
  const [isSaving, setSaving] = useState(false);
  const save = (): void => {
    if (isSaving) return;
    setSaving(true);
    call(desktop.saveSupportBundle, {})
      .then((file) => file && notify('good', t('support.saved', { file })))
      .catch(notifyFailure)
      .finally(() => setSaving(false));
  };
  return (
    <Button icon={LifeBuoy} isPending={isSaving} onPress={save}>
      {t('support.save')}
    </Button>
  );
}

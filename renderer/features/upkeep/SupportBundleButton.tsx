import { LifeBuoy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { desktop } from '../../../contract/desktop/index.ts';
import { t, useCall } from '../../core/index.ts';
import { Button, notify, notifyFailure } from '../../ui/index.ts';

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

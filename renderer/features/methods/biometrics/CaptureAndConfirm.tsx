import { Check } from 'lucide-react';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { t } from '#renderer/core';
import { GuidedCapture } from '#renderer/features/platform/capture';
import { Button, Prompt, Stack } from '#renderer/ui';

type CaptureAndConfirmProps = Omit<ComponentProps<typeof GuidedCapture>, 'onDone'> & {
  success: string;
  onClose: () => void;
};

/** For a capture after which nothing more happens on this screen. */
export function CaptureAndConfirm({
  success,
  onClose,
  ...capture
}: CaptureAndConfirmProps): ReactNode {
  const [isVerified, setVerified] = useState(false);
  if (isVerified) {
    return (
      <Stack>
        <Prompt icon={Check} tone="good" title={success} />
        <Button variant="primary" autoFocus onPress={onClose}>
          {t('common.done')}
        </Button>
      </Stack>
    );
  }
  return (
    <GuidedCapture {...capture} onDone={() => setVerified(true)}>
      <Button variant="quiet" onPress={onClose}>
        {t('common.cancel')}
      </Button>
    </GuidedCapture>
  );
}

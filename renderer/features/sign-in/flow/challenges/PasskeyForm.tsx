import { Fingerprint } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { t, useCall, useConsoleState } from '#renderer/core';
import { Button, Prompt, Stack, useForm } from '#renderer/ui';
import { OneButtonForm } from '../AnswerForm.tsx';
import type { ChallengeProps } from './asking.ts';

/** Shown while a ceremony runs. Leaving it gives the ceremony up. */
export function PasskeyWait(): ReactNode {
  const call = useCall();
  const { isHosted } = useConsoleState();
  const cancel = (): void => void call(desktop.cancelPasskey, {}).catch(() => undefined);
  useEffect(() => () => void call(desktop.cancelPasskey, {}).catch(() => undefined), [call]);
  return (
    <Stack>
      <Prompt
        icon={Fingerprint}
        title={t(isHosted ? 'challenge.followBrowser' : 'challenge.inBrowser')}
      />
      <Button onPress={cancel}>{t('common.cancel')}</Button>
    </Stack>
  );
}

export function PasskeyForm({ asking, children }: ChallengeProps): ReactNode {
  const form = useForm({
    initial: {},
    submit: async () => asking.answer('passkey', await asking.askPasskey()),
  });
  if (form.isPending) return <PasskeyWait />;
  return (
    <OneButtonForm form={form} action={t('challenge.usePasskey')}>
      {children}
    </OneButtonForm>
  );
}

import type { ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import type { Challenge } from '#contract/sign-in/factors';
import { sessions } from '#contract/sign-in/sessions';
import { t, useCall } from '#renderer/core';
import { Button } from '#renderer/ui';
import type { Asking } from './challenges/asking.ts';
import { Challenges } from './challenges/Challenges.tsx';

interface ConfirmIdentityProps {
  challenges: Challenge[];
  onEnd: (isProven: boolean) => void;
}

/** Asks someone who is signed in for one of these factors. */
export function ConfirmIdentity({ challenges, onEnd }: ConfirmIdentityProps): ReactNode {
  const call = useCall();
  const asking: Asking = {
    prompt: (factor) => call(sessions.promptMe, { factor }),
    askPasskey: () => call(desktop.askPasskey, { purpose: 'confirm' }),
    answer: (factor, answer) =>
      call(sessions.confirmIdentity, { factor, answer }).then(() => onEnd(true)),
  };
  return (
    <Challenges challenges={challenges} asking={asking} action={t('common.continue')}>
      <Button variant="quiet" onPress={() => onEnd(false)}>
        {t('common.cancel')}
      </Button>
    </Challenges>
  );
}

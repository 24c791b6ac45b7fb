import { useState } from 'react';
import { factors, type Prompt, type PromptState } from '#contract/sign-in/factors';
import { useCountdown, usePolling } from './timing.ts';
import { useCall } from './transport.ts';

interface Pushing {
  waiting: Prompt | undefined;
  secondsLeft: number;
  /** Settles once the push is answered or has expired, and never if the screen has gone. */
  follow: (prompt: Prompt) => Promise<PromptState>;
}

export function usePush(): Pushing {
  const call = useCall();
  const [sent, setSent] = useState<{ prompt: Prompt; settle: (state: PromptState) => void }>();
  const [secondsLeft, startCountdown] = useCountdown();

  const look = async (): Promise<void> => {
    if (!sent) return;
    const { state } = await call(factors.promptState, { promptId: sent.prompt.promptId });
    if (state === 'waiting') return;
    setSent(undefined);
    sent.settle(state);
  };
  usePolling(look, sent !== undefined, 1000);

  const follow: Pushing['follow'] = (prompt) =>
    new Promise((settle) => {
      startCountdown(prompt.expiresIn);
      setSent({ prompt, settle });
    });
  return { waiting: sent?.prompt, secondsLeft, follow };
}

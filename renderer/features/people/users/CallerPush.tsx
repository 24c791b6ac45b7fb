import { Smartphone } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { phones } from '#contract/methods/phones';
import type { User } from '#contract/people/users';
import type { PromptState } from '#contract/sign-in/factors';
import { t, useCall, usePush } from '#renderer/core';
import { Alert, Button, Prompt, useForm } from '#renderer/ui';

/** The worker reads a number out, and the caller types it on their own enrolled phone. */
export function CallerPush({ user: { uniqueUserId, fullName: name } }: { user: User }): ReactNode {
  const call = useCall();
  const { waiting, secondsLeft, follow } = usePush();
  const [outcome, setOutcome] = useState<PromptState>();
  const sending = useForm({
    initial: {},
    submit: async () => setOutcome(await follow(await call(phones.verifyCaller, { uniqueUserId }))),
  });

  if (waiting) {
    return (
      <Prompt icon={Smartphone} number={waiting.number} title={t('verification.push.readOut')}>
        {t('challenge.secondsLeft', { seconds: secondsLeft })}
      </Prompt>
    );
  }
  if (outcome === 'approved')
    return <Alert tone="good">{t('verification.push.approved', { name })}</Alert>;
  const problem =
    sending.message ??
    (outcome && t(`verification.push.${outcome === 'denied' ? 'denied' : 'expired'}`));
  return (
    <>
      {problem && <Alert tone="bad">{problem}</Alert>}
      <Button icon={Smartphone} isPending={sending.isPending} onPress={() => void sending.submit()}>
        {t('challenge.send.push')}
      </Button>
    </>
  );
}

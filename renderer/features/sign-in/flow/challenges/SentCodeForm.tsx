import { useState, type ReactNode } from 'react';
import { resendSeconds } from '#contract/sign-in/factors';
import { t, useCountdown } from '#renderer/core';
import { Alert, Button, Stack, useForm } from '#renderer/ui';
import { AnswerForm, OneButtonForm } from '../AnswerForm.tsx';
import type { ChallengeProps } from './asking.ts';

export function SentCodeForm({ challenge, asking, action, children }: ChallengeProps): ReactNode {
  const { factor, hint } = challenge;
  const [isSent, setSent] = useState(false);
  const [wait, startWait] = useCountdown();
  const sending = useForm({
    initial: {},
    async submit() {
      await asking.prompt(factor);
      setSent(true);
      startWait(resendSeconds);
    },
  });

  const channel = factor === 'call' || factor === 'sms' ? factor : 'email';
  if (!isSent) {
    return (
      <OneButtonForm form={sending} action={t(`challenge.send.${channel}`, { hint })}>
        {children}
      </OneButtonForm>
    );
  }
  return (
    <Stack>
      <Alert tone={sending.message ? 'bad' : 'info'}>
        {sending.message ?? t('challenge.sent', { hint })}
      </Alert>
      <AnswerForm
        challenge={challenge}
        action={action}
        onAnswer={(code) => asking.answer(factor, code)}
      >
        <Button isDisabled={wait > 0} onPress={() => void sending.submit()}>
          {wait > 0 ? t('challenge.resendIn', { seconds: wait }) : t('challenge.resend')}
        </Button>
        {children}
      </AnswerForm>
    </Stack>
  );
}

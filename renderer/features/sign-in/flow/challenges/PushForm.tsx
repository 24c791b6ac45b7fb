import { Smartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import { t, usePush } from '#renderer/core';
import { StationWait } from '#renderer/features/platform/capture';
import { Prompt, Stack, useForm } from '#renderer/ui';
import { OneButtonForm } from '../AnswerForm.tsx';
import type { ChallengeProps } from './asking.ts';

export function PushForm({
  challenge: { factor, input },
  asking,
  children,
}: ChallengeProps): ReactNode {
  const { waiting, secondsLeft, follow } = usePush();
  const form = useForm({
    initial: {},
    async submit() {
      const prompt = await asking.prompt(factor);
      await follow(prompt);
      // A denial is given as the answer too, so that the log has it and the person is told why.
      await asking.answer(factor, prompt.promptId);
    },
  });

  if (!waiting) {
    return (
      <OneButtonForm
        form={form}
        action={t(input === 'station' ? 'capture.getNumber' : 'challenge.send.push')}
      >
        {children}
      </OneButtonForm>
    );
  }
  return (
    <Stack>
      {input === 'station' ? (
        <StationWait number={waiting.number} secondsLeft={secondsLeft} />
      ) : (
        <Prompt
          icon={Smartphone}
          number={waiting.number}
          title={t(waiting.number ? 'challenge.typeNumber' : 'challenge.approve')}
        >
          {t('challenge.openPhonePage')} {t('challenge.secondsLeft', { seconds: secondsLeft })}
        </Prompt>
      )}
      <Stack gap={2}>{children}</Stack>
    </Stack>
  );
}

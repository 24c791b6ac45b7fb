import { useState, type ReactNode } from 'react';
import type { Push, PushAnswer } from '#contract/methods/phones';
import { failureOf } from '#contract/platform/core';
import { t, useConsoleState, useCountdown } from '#renderer/core';
import { Button, Details, Form, Gate, notify, Stack, TextField, useForm } from '#renderer/ui';
import { answerPush, type Account } from './accounts.ts';

interface PushScreenProps {
  account: Account;
  push: Push;
  onAnswered: () => void;
}

export function PushScreen({ account, push, onAnswered }: PushScreenProps): ReactNode {
  const { companyName } = useConsoleState();
  const [secondsLeft] = useCountdown(push.expiresIn);
  const [isAnswering, setAnswering] = useState(false);
  const { purpose, askedBy, address, needsNumber } = push;

  const give = async (answer: PushAnswer, number?: string): Promise<void> => {
    setAnswering(true);
    await answerPush(account, push, answer, number).then(
      () => notify(answer === 'fraud' ? 'caution' : 'good', t(`phone.answered.${answer}`)),
      (error: unknown) => notify('bad', failureOf(error).message),
    );
    onAnswered();
  };
  const form = useForm({
    initial: { number: '' },
    submit: ({ number }) => give('approve', number.trim() || undefined),
  });
  const actions = (
    <Stack gap={2}>
      <Button
        type="submit"
        variant="primary"
        isDisabled={isAnswering || (needsNumber && form.values.number.trim().length < 2)}
      >
        {t('phone.approve')}
      </Button>
      <Button isDisabled={isAnswering} onPress={() => void give('deny')}>
        {t('phone.deny')}
      </Button>
      {purpose !== 'enrolment' && (
        <Button variant="danger" isDisabled={isAnswering} onPress={() => void give('fraud')}>
          {t('phone.notMe')}
        </Button>
      )}
    </Stack>
  );
  return (
    <Gate
      title={t(`phone.purposes.${purpose}`)}
      summary={t('challenge.secondsLeft', { seconds: secondsLeft })}
    >
      <Details
        items={[
          [t('phone.account'), account.fullName],
          [t(purpose === 'callerCheck' ? 'phone.askedBy' : 'phone.for'), askedBy ?? companyName],
          [t('phone.from'), address],
        ]}
      />
      <Form form={form} actions={actions}>
        {needsNumber && (
          <TextField
            {...form.field('number')}
            label={t(purpose === 'callerCheck' ? 'phone.numberHeard' : 'phone.numberShown')}
            inputMode="numeric"
            autoFocus
          />
        )}
      </Form>
    </Gate>
  );
}

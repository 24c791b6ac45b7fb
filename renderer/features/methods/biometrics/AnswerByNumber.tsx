import { useState, type ReactNode } from 'react';
import { requestDigits } from '#contract/methods/biometrics';
import { withoutSpaces } from '#contract/sign-in/factors';
import { t } from '#renderer/core';
import { Button, Form, Row, TextField, useForm } from '#renderer/ui';
import { CaptureAndConfirm } from './CaptureAndConfirm.tsx';

/** Takes the number that a waiting sign-in or phone shows, and makes its capture here. */
export function AnswerByNumber({ onClose }: { onClose?: () => void }): ReactNode {
  const [number, setNumber] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const form = useForm({
    initial: { number: '' },
    check: (typed) => ({
      number:
        withoutSpaces(typed.number).length === requestDigits
          ? undefined
          : t('bio.requests.digits', { digits: requestDigits }),
    }),
    submit(typed) {
      setProblem(undefined);
      return Promise.resolve(setNumber(withoutSpaces(typed.number)));
    },
  });

  if (number) {
    const startOver = (): void => {
      setNumber(undefined);
      form.set({ number: '' });
    };
    return (
      <CaptureAndConfirm
        ask={() => ({ number })}
        namesPerson
        success={t('bio.requests.done')}
        onClose={onClose ?? startOver}
        onFailure={({ error, message }) => {
          if (error !== 'captureNumberUnknown') return;
          setProblem(message);
          setNumber(undefined);
        }}
      />
    );
  }
  const field = form.field('number');
  const actions = (
    <Row justify="end">
      {onClose && <Button onPress={onClose}>{t('common.cancel')}</Button>}
      <Button type="submit" variant="primary">
        {t('bio.startCamera')}
      </Button>
    </Row>
  );
  return (
    <Form form={form} actions={actions}>
      <TextField
        {...field}
        error={field.error ?? problem}
        label={t('bio.requests.number')}
        hint={t('bio.requests.hint')}
        inputMode="numeric"
        takesCode
        autoFocus
      />
    </Form>
  );
}

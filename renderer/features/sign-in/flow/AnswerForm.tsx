import type { ReactNode } from 'react';
import { factorTraits, type Challenge } from '#contract/sign-in/factors';
import { t, textOr } from '#renderer/core';
import { Form, Stack, Submit, TextField, useForm, type FormState } from '#renderer/ui';

interface AnswerFormProps {
  challenge: Challenge;
  /** Says whose answer is wanted, where someone else may be at the keyboard. */
  owner?: string;
  action: string;
  onAnswer: (answer: string) => Promise<unknown>;
  /** Other ways on. */
  children: ReactNode;
}

interface ActionsProps {
  form: FormState;
  action: string;
  autoFocus?: boolean;
  children: ReactNode;
}

function Actions({ form, action, autoFocus, children }: ActionsProps): ReactNode {
  return (
    <Stack gap={2}>
      <Submit form={form} autoFocus={autoFocus}>
        {action}
      </Submit>
      {children}
    </Stack>
  );
}

/** Asks for one typed factor, and clears it after a wrong answer. */
export function AnswerForm({
  challenge,
  owner,
  action,
  onAnswer,
  children,
}: AnswerFormProps): ReactNode {
  const form = useForm({
    initial: { answer: '' },
    submit: ({ answer }): Promise<unknown> =>
      onAnswer(answer).finally(() => form.set({ answer: '' })),
  });
  const name =
    challenge.input === 'sentCode' ? t('challenge.code') : t(`factors.names.${challenge.factor}`);
  const isCode = challenge.input === 'code' || challenge.input === 'sentCode';
  const { hasLetters } = factorTraits[challenge.factor];
  return (
    <Form
      form={form}
      actions={
        <Actions form={form} action={action}>
          {children}
        </Actions>
      }
    >
      <TextField
        {...form.field('answer')}
        label={owner ? t('handBack.label', { factor: name, name: owner }) : name}
        hint={textOr(`challenge.hints.${challenge.factor}`, '')}
        type={isCode ? 'text' : 'password'}
        inputMode={hasLetters ? undefined : 'numeric'}
        autoComplete={isCode ? 'one-time-code' : undefined}
        takesCode={isCode}
        autoFocus
      />
    </Form>
  );
}

/** For a factor that begins with a press, such as a push. */
export function OneButtonForm(props: ActionsProps): ReactNode {
  return <Form form={props.form} actions={<Actions {...props} autoFocus />} />;
}

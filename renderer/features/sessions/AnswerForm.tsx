import type { ReactNode } from 'react';
import type { Challenge } from '../../../contract/factors/index.ts';
import { t } from '../../core/index.ts';
import { Button, Form, Stack, TextField, useForm } from '../../ui/index.ts';

interface AnswerFormProps {
  challenge: Challenge;
  /** Says whose answer is wanted, where someone else may be at the keyboard. */
  owner?: string;
  action: string;
  onAnswer: (answer: string) => Promise<unknown>;
  /** Other ways on. */
  children: ReactNode;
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
  const factor = t(`factors.names.${challenge.factor}`);
  const actions = (
    <Stack gap={2}>
      <Button type="submit" variant="primary" isPending={form.isPending}>
        {action}
      </Button>
      {children}
    </Stack>
  );
  return (
    <Form form={form} actions={actions}>
      <TextField
        {...form.field('answer')}
        label={owner ? t('handBack.label', { factor, name: owner }) : factor}
        type="password"
        inputMode={challenge.input === 'digits' ? 'numeric' : undefined}
        autoFocus
      />
    </Form>
  );
}

import type { ReactNode } from 'react';
import { fileHints, type FileHints } from '#contract/methods/hardware-tokens';
import type { Job } from '#contract/platform/jobs';
import { t } from '#renderer/core';
import {
  Alert,
  Button,
  Card,
  Columns,
  Form,
  Note,
  Row,
  SelectField,
  Submit,
  TextField,
  useForm,
  type Option,
} from '#renderer/ui';
import { algorithmOptions, digitOptions, encodingOptions, typeOptions } from './options.ts';

const aboutPassword = ['tokenPasswordNeeded', 'tokenKeyNeeded', 'tokenPasswordWrong'];

/** The failures of a preview that a person can answer. */
export const questions = [...aboutPassword, 'tokenTypeNeeded', 'tokenEncodingNeeded'];

const unsaid = 'unsaid';

type Choice = Exclude<keyof FileHints, 'password'>;

interface HintsFormProps {
  fileName: string;
  hints: FileHints;
  question: Job['failure'];
  onAnswer: (hints: FileHints) => Promise<void>;
  onCancel: () => void;
}

export function HintsForm({
  fileName,
  hints,
  question,
  onAnswer,
  onCancel,
}: HintsFormProps): ReactNode {
  const blank: Record<Choice, string | number> = {
    type: unsaid,
    encoding: unsaid,
    digits: unsaid,
    algorithm: unsaid,
  };
  const form = useForm({
    initial: { ...blank, password: '', ...hints },
    submit: (values) =>
      onAnswer(
        fileHints.parse(
          Object.fromEntries(
            Object.entries(values).filter(
              ([name, value]) => name === 'password' || value !== unsaid,
            ),
          ),
        ),
      ),
  });
  const choice = (name: Choice, label: string, options: Option<string | number>[]): ReactNode => (
    <SelectField<string | number>
      {...form.field(name)}
      label={label}
      options={[{ value: unsaid, label: t(`tokens.import.unsaid.${name}`) }, ...options]}
    />
  );
  const actions = (
    <Row justify="end">
      <Button onPress={onCancel}>{t('imports.another')}</Button>
      <Submit form={form}>{t('imports.preview')}</Submit>
    </Row>
  );

  return (
    <Card title={t('tokens.import.about', { name: fileName })}>
      <Form form={form} actions={actions}>
        {question && (
          <Alert tone={question.error === 'tokenPasswordWrong' ? 'bad' : 'info'}>
            {question.message}
          </Alert>
        )}
        {aboutPassword.includes(question?.error ?? '') ? (
          <TextField
            {...form.field('password')}
            label={t('tokens.import.password')}
            type="password"
            autoFocus
          />
        ) : (
          <>
            <Columns>
              {choice('type', t('tokens.import.type'), typeOptions)}
              {choice('encoding', t('tokens.import.encoding'), encodingOptions)}
              {choice('digits', t('tokens.add.digits'), digitOptions)}
              {choice('algorithm', t('tokens.add.algorithm'), algorithmOptions)}
            </Columns>
            <Note>{t('tokens.import.aboutHint')}</Note>
          </>
        )}
      </Form>
    </Card>
  );
}

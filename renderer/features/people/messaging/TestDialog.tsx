import { useState, type ReactNode } from 'react';
import { messaging, type Channel } from '#contract/people/messaging';
import type { OutputOf } from '#contract/platform/core';
import { formatPhone, t, useOperator, useWrite } from '#renderer/core';
import {
  Alert,
  Button,
  Dialog,
  Form,
  Row,
  Submit,
  TextField,
  useForm,
  type Closable,
} from '#renderer/ui';

export function TestDialog({ channel, onClose }: Closable<{ channel: Channel }>): ReactNode {
  const write = useWrite();
  const { email, mobile } = useOperator().user;
  const [result, setResult] = useState<OutputOf<typeof messaging.sendTest>>();
  const form = useForm({
    initial: { to: (channel === 'email' ? email : mobile) ?? '' },
    async submit({ to }) {
      setResult(undefined);
      setResult(await write(messaging.sendTest, { channel, to }));
    },
  });
  const actions = (
    <Row justify="end">
      <Button onPress={onClose}>{t('common.close')}</Button>
      <Submit form={form}>{t('messaging.test.send')}</Submit>
    </Row>
  );
  return (
    <Dialog title={t(`messaging.test.titles.${channel}`)} onClose={onClose}>
      <Form form={form} actions={actions}>
        <TextField
          {...form.field('to')}
          label={t(`messaging.test.to.${channel}`)}
          type={channel === 'email' ? 'email' : 'tel'}
          autoFocus
        />
        {result?.isSent && (
          <Alert tone="good">{t('messaging.test.sent', { to: formatPhone(result.to) })}</Alert>
        )}
        {result?.reason && (
          <Alert tone="bad">{t('messaging.test.failed', { reason: result.reason })}</Alert>
        )}
      </Form>
    </Dialog>
  );
}

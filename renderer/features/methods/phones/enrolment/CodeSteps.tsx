import { useState, type ReactNode } from 'react';
import { phones, type PhoneEnrolment } from '#contract/methods/phones';
import { formatPhone, t, useCountdown, useWrite } from '#renderer/core';
import { Alert, Button, Form, Row, SelectField, Submit, TextField, useForm } from '#renderer/ui';

interface CodeStepsProps {
  enrolment: PhoneEnrolment;
  onDone: () => void;
  children: ReactNode;
}

/** The alternative to scanning: a code that proves the mobile number. */
export function CodeSteps({
  enrolment: { codeId, mobile, canText, canCall },
  onDone,
  children,
}: CodeStepsProps): ReactNode {
  const write = useWrite();
  const [sentTo, setSentTo] = useState<string>();
  const [wait, startWait] = useCountdown();
  const sending = useForm<{ mobile: string; channel: 'sms' | 'call' }>({
    initial: { mobile: formatPhone(mobile ?? ''), channel: canText ? 'sms' : 'call' },
    async submit(values) {
      startWait((await write(phones.sendCode, { codeId, ...values })).resendIn);
      setSentTo(values.mobile);
    },
  });
  const proving = useForm({
    initial: { otp: '' },
    submit: ({ otp }) => write(phones.validateCode, { codeId, otp }).then(onDone),
  });

  if (sentTo === undefined) {
    const actions = (
      <Row justify="end">
        {children}
        <Submit form={sending}>{t('enrol.code.send')}</Submit>
      </Row>
    );
    return (
      <Form form={sending} actions={actions}>
        <TextField
          {...sending.field('mobile')}
          label={t('methods.mobile')}
          hint={t('enrol.code.hint')}
          type="tel"
        />
        {canText && canCall && (
          <SelectField
            {...sending.field('channel')}
            label={t('enrol.code.by')}
            options={(['sms', 'call'] as const).map((value) => ({
              value,
              label: t(`factors.names.${value}`),
            }))}
          />
        )}
      </Form>
    );
  }
  const actions = (
    <Row justify="end">
      <Button variant="quiet" isDisabled={wait > 0} onPress={() => void sending.submit()}>
        {wait > 0 ? t('challenge.resendIn', { seconds: wait }) : t('challenge.resend')}
      </Button>
      {children}
      <Submit form={proving} isDisabled={!proving.values.otp.trim()}>
        {t('common.continue')}
      </Submit>
    </Row>
  );
  return (
    <Form form={proving} actions={actions}>
      <Alert tone={sending.failure ? 'bad' : 'info'}>
        {sending.failure?.message ?? t('challenge.sent', { hint: sentTo })}
      </Alert>
      <TextField
        {...proving.field('otp')}
        label={t('challenge.code')}
        inputMode="numeric"
        autoComplete="one-time-code"
        autoFocus
      />
    </Form>
  );
}

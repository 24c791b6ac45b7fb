import type { ReactNode } from 'react';
import {
  factors,
  passwordProblem,
  pinProblem,
  type Enrolment,
} from '../../../contract/factors/index.ts';
import { t, useCall } from '../../core/index.ts';
import { Button, Columns, Form, Gate, Row, TextField, useForm } from '../../ui/index.ts';
import { mismatch, PasswordGuide } from './PasswordGuide.tsx';

interface ChooseSecretsProps {
  enrolment: Enrolment;
  onEnd: (outcome: 'saved' | 'cancelled') => void;
}

/** What the visitor sees on the confined screen. */
export function ChooseSecrets({ enrolment, onEnd }: ChooseSecretsProps): ReactNode {
  const call = useCall();
  const { flowId, fullName, userName, rules } = enrolment;
  const wantsPassword = enrolment.factors.includes('password');
  const wantsPin = enrolment.factors.includes('pin');

  const form = useForm({
    initial: { password: '', passwordAgain: '', pin: '', pinAgain: '' },
    check: ({ password, passwordAgain, pin, pinAgain }) => ({
      password: wantsPassword ? passwordProblem(password, rules.password, userName) : undefined,
      passwordAgain: mismatch(password, passwordAgain),
      pin: wantsPin ? pinProblem(pin, rules.pinLength) : undefined,
      pinAgain: mismatch(pin, pinAgain),
    }),
    async submit({ password, pin }) {
      await call(factors.finishEnrolment, {
        flowId,
        answers: { ...(wantsPassword && { password }), ...(wantsPin && { pin }) },
      });
      onEnd('saved');
    },
  });

  const actions = (
    <Row justify="end">
      <Button onPress={() => onEnd('cancelled')}>{t('common.cancel')}</Button>
      <Button type="submit" variant="primary" isPending={form.isPending}>
        {t('common.save')}
      </Button>
    </Row>
  );
  const title = wantsPassword && wantsPin ? 'both' : wantsPin ? 'pin' : 'password';
  return (
    <Gate
      title={t(`factors.choose.${title}`)}
      summary={t('factors.choose.summary', { name: fullName, userName })}
      isWide
    >
      <Form form={form} actions={actions}>
        {wantsPassword && (
          <>
            <Columns>
              <TextField
                {...form.field('password')}
                label={t('factors.newPassword')}
                type="password"
                autoFocus
              />
              <TextField
                {...form.field('passwordAgain')}
                label={t('factors.passwordAgain')}
                type="password"
              />
            </Columns>
            <PasswordGuide
              password={form.values.password}
              policy={rules.password}
              userName={userName}
            />
          </>
        )}
        {wantsPin && (
          <Columns>
            <TextField
              {...form.field('pin')}
              label={t('factors.newPin')}
              hint={t('factors.pinHint', { digits: rules.pinLength })}
              type="password"
              inputMode="numeric"
              autoFocus={!wantsPassword}
            />
            <TextField
              {...form.field('pinAgain')}
              label={t('factors.pinAgain')}
              type="password"
              inputMode="numeric"
            />
          </Columns>
        )}
      </Form>
    </Gate>
  );
}

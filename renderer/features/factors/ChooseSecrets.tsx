import type { ReactNode } from 'react';
import { factors, pinProblem, type Enrolment } from '../../../contract/factors/index.ts';
import { t, useCall } from '../../core/index.ts';
import { Columns, Form, FormActions, Gate, TextField, useForm } from '../../ui/index.ts';
import { NewPasswordFields, newPasswordProblems } from './NewPasswordFields.tsx';
import { mismatch } from './PasswordGuide.tsx';

interface ChooseSecretsProps {
  enrolment: Enrolment;
  onEnd: (outcome: 'saved' | 'cancelled') => void;
}

/** What the visitor sees on the confined screen. */
export function ChooseSecrets({ enrolment, onEnd }: ChooseSecretsProps): ReactNode {
  const call = useCall();
  const { flowId, fullName, userName, rules } = enrolment;
  const passwordRules = { policy: rules.password, userName };
  const wantsPassword = enrolment.factors.includes('password');
  const wantsPin = enrolment.factors.includes('pin');

  const form = useForm({
    initial: { newPassword: '', passwordAgain: '', pin: '', pinAgain: '' },
    check: ({ pin, pinAgain, ...passwords }) => ({
      ...(wantsPassword && newPasswordProblems(passwords, passwordRules)),
      pin: wantsPin ? pinProblem(pin, rules.pinLength) : undefined,
      pinAgain: mismatch(pin, pinAgain),
    }),
    async submit({ newPassword: password, pin }) {
      await call(factors.finishEnrolment, {
        flowId,
        answers: { ...(wantsPassword && { password }), ...(wantsPin && { pin }) },
      });
      onEnd('saved');
    },
  });

  const actions = (
    <FormActions form={form} action={t('common.save')} onCancel={() => onEnd('cancelled')} />
  );
  const title = wantsPassword && wantsPin ? 'both' : wantsPin ? 'pin' : 'password';
  return (
    <Gate
      title={t(`factors.choose.${title}`)}
      summary={t('factors.choose.summary', { name: fullName, userName })}
      isWide
    >
      <Form form={form} actions={actions}>
        {wantsPassword && <NewPasswordFields form={form} rules={passwordRules} autoFocus />}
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

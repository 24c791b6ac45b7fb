import type { ReactNode } from 'react';
import { failureOf, invalidFields } from '#contract/platform/core';
import { factors, type Enrolment } from '#contract/sign-in/factors';
import { t, useCall, useConsoleState } from '#renderer/core';
import { Form, FormActions, Gate, useForm } from '#renderer/ui';
import { NewPasswordFields, newPasswordProblems } from './NewPasswordFields.tsx';
import { NewPinFields, newPinProblems } from './NewPinFields.tsx';

interface ChooseSecretsProps {
  enrolment: Enrolment;
  onEnd: (outcome: 'saved' | 'cancelled') => void;
}

/** The service names a refused secret by its factor, and the form by its input. */
function besideInputs(error: unknown): never {
  const { 'answers.password': newPassword, 'answers.pin': newPin } = failureOf(error).fields ?? {};
  if (newPassword) throw invalidFields({ newPassword });
  throw newPin ? invalidFields({ newPin }) : error;
}

/** What the visitor sees on the confined screen. */
export function ChooseSecrets({ enrolment, onEnd }: ChooseSecretsProps): ReactNode {
  const call = useCall();
  const { flowId, fullName, userName, rules } = enrolment;
  const { stage } = useConsoleState();
  const names = ['operator' in stage ? stage.operator.company.companyName : null, fullName];
  const passwordRules = { policy: rules.password, userName, names };
  const wantsPassword = enrolment.factors.includes('password');
  const wantsPin = enrolment.factors.includes('pin');

  const form = useForm({
    initial: { newPassword: '', passwordAgain: '', newPin: '', pinAgain: '' },
    check: (values) => ({
      ...(wantsPassword && newPasswordProblems(values, passwordRules)),
      ...(wantsPin && newPinProblems(values, rules.pinLength)),
    }),
    async submit({ newPassword: password, newPin: pin }) {
      await call(factors.finishEnrolment, {
        flowId,
        answers: { ...(wantsPassword && { password }), ...(wantsPin && { pin }) },
      }).catch(besideInputs);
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
          <NewPinFields form={form} pinLength={rules.pinLength} autoFocus={!wantsPassword} />
        )}
      </Form>
    </Gate>
  );
}

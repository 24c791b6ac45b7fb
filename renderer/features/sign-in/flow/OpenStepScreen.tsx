import { createElement, use, type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { isRefusal } from '#contract/platform/core';
import {
  sessions,
  type EnrolmentNeeded,
  type FactorNeeded,
  type OpenStep,
  type PasswordNeeded,
  type PinNeeded,
} from '#contract/sign-in/sessions';
import { t, useCall } from '#renderer/core';
import {
  NewPasswordFields,
  newPasswordProblems,
  NewPinFields,
  newPinProblems,
} from '#renderer/features/sign-in/factors';
import { Button, Form, FormActions, Gate, useForm } from '#renderer/ui';
import type { Asking } from './challenges/asking.ts';
import { Challenges } from './challenges/Challenges.tsx';
import { EnrolmentScreenContext } from './enrolment-screen.ts';
import type { MoveTo } from './steps.tsx';

interface StepProps<Step> {
  step: Step;
  onStep: MoveTo;
}

/** A refusal that another try cannot mend goes back to the start. */
async function follow(answering: Promise<OpenStep | null>, onStep: MoveTo): Promise<void> {
  try {
    const next = await answering;
    if (next) onStep(next);
  } catch (error) {
    if (
      !isRefusal(
        error,
        'flowExpired',
        'accountLocked',
        'accountInactive',
        'policyDenied',
        'idpRequired',
        'portalDisabled',
        'notAssigned',
        'signOnExpired',
      )
    )
      throw error;
    onStep(null, error.message);
  }
}

function useAsking({ step, onStep }: StepProps<FactorNeeded | EnrolmentNeeded>): Asking {
  const call = useCall();
  const { flowId } = step;
  return {
    async prompt(factor) {
      const prompt = await call(sessions.prompt, { flowId, factor });
      onStep({ ...step, lastsSeconds: prompt.expiresIn });
      return prompt;
    },
    askPasskey() {
      onStep({ ...step, lastsSeconds: 60 });
      return call(desktop.askPasskey, { purpose: 'signIn', flowId });
    },
    answer: (factor, answer) => follow(call(desktop.answer, { flowId, factor, answer }), onStep),
  };
}

function Enrol({ step, onStep }: StepProps<EnrolmentNeeded>): ReactNode {
  const call = useCall();
  return createElement(use(EnrolmentScreenContext), {
    step,
    asking: useAsking({ step, onStep }),
    goOn: () => follow(call(desktop.goOn, { flowId: step.flowId }), onStep),
    onCancel: () => onStep(null),
  });
}

function NextFactor({ step, onStep }: StepProps<FactorNeeded>): ReactNode {
  const { displayName, challenges } = step;
  const asking = useAsking({ step, onStep });
  const isPinAlone = challenges.every(({ factor }) => factor === 'pin');
  return (
    <Gate
      title={displayName}
      summary={
        isPinAlone
          ? t('signIn.nextFactor', { factor: t('factors.names.pin') })
          : t('challenge.summary')
      }
    >
      <Challenges challenges={challenges} asking={asking} action={t('signIn.action')}>
        <Button variant="quiet" onPress={() => onStep(null)}>
          {t('signIn.notMe')}
        </Button>
      </Challenges>
    </Gate>
  );
}

function ReplacePassword({ step, onStep }: StepProps<PasswordNeeded>): ReactNode {
  const call = useCall();
  const form = useForm({
    initial: { newPassword: '', passwordAgain: '' },
    check: (values) => newPasswordProblems(values, step),
    submit: ({ newPassword }) =>
      follow(call(desktop.choosePassword, { flowId: step.flowId, newPassword }), onStep),
  });
  const actions = (
    <FormActions form={form} action={t('password.saveAndSignIn')} onCancel={() => onStep(null)} />
  );
  return (
    <Gate
      title={t('factors.choose.password')}
      summary={t(step.hasExpired ? 'password.hasExpired' : 'password.wasTemporary')}
      isWide
    >
      <Form form={form} actions={actions}>
        <NewPasswordFields form={form} rules={step} autoFocus />
      </Form>
    </Gate>
  );
}

function ReplacePin({ step: { flowId, pinLength }, onStep }: StepProps<PinNeeded>): ReactNode {
  const call = useCall();
  const form = useForm({
    initial: { newPin: '', pinAgain: '' },
    check: (values) => newPinProblems(values, pinLength),
    submit: ({ newPin }) => follow(call(desktop.choosePin, { flowId, newPin }), onStep),
  });
  const actions = (
    <FormActions form={form} action={t('password.saveAndSignIn')} onCancel={() => onStep(null)} />
  );
  return (
    <Gate title={t('factors.choose.pin')} summary={t('password.pinHasExpired')} isWide>
      <Form form={form} actions={actions}>
        <NewPinFields form={form} pinLength={pinLength} autoFocus />
      </Form>
    </Gate>
  );
}

export function OpenStepScreen({ step, onStep }: StepProps<OpenStep>): ReactNode {
  switch (step.state) {
    case 'factorNeeded':
      return <NextFactor step={step} onStep={onStep} />;
    case 'enrolmentNeeded':
      return <Enrol step={step} onStep={onStep} />;
    case 'passwordNeeded':
      return <ReplacePassword step={step} onStep={onStep} />;
    case 'pinNeeded':
      return <ReplacePin step={step} onStep={onStep} />;
  }
}

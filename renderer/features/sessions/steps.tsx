import { Nfc } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { badgeAnswer } from '../../../contract/badges/index.ts';
import { failureOf, isRefusal } from '../../../contract/core/index.ts';
import { desktop } from '../../../contract/desktop/index.ts';
import { signInFlowMinutes } from '../../../contract/factors/index.ts';
import type { FactorNeeded, OpenStep, PasswordNeeded } from '../../../contract/sessions/index.ts';
import { t, useCall, useTapDelivery, useTaps } from '../../core/index.ts';
import {
  Button,
  Form,
  FormActions,
  Gate,
  notifyStrayTap,
  ReaderStatus,
  Row,
  useForm,
} from '../../ui/index.ts';
import { NewPasswordFields, newPasswordProblems } from '../factors/index.ts';
import { AnswerForm } from './AnswerForm.tsx';
import styles from './SignInScreen.module.css';

type MoveTo = (step: OpenStep | null, problem?: string) => void;

/** What a sign-in still asks for, after a password or a tap. */
export function useSignInSteps(options: {
  companyHostName: string | undefined;
  firstProblem?: string | undefined;
}): { step: OpenStep | null; problem: string | undefined; moveTo: MoveTo } {
  const call = useCall();
  const [step, setStep] = useState<OpenStep | null>(null);
  const [problem, setProblem] = useState(options.firstProblem);
  const moveTo: MoveTo = (next, nextProblem) => {
    setStep(next);
    setProblem(nextProblem);
  };

  useTapDelivery(notifyStrayTap);
  // Also while a PIN is awaited: the next person's tap starts their own sign-in.
  useTaps(({ badge, problem: tapProblem }) => {
    if (!badge) return moveTo(null, t(`readers.problems.${tapProblem}`));
    const { companyHostName } = options;
    call(desktop.answer, { companyHostName, factor: 'badge', answer: badgeAnswer(badge) }).then(
      moveTo,
      (error: unknown) => moveTo(null, failureOf(error).message),
    );
  });

  // Someone who taps and walks away does not leave their name on the screen.
  useEffect(() => {
    if (step?.state !== 'factorNeeded') return undefined;
    const timer = setTimeout(() => setStep(null), signInFlowMinutes * 60_000);
    return () => clearTimeout(timer);
  }, [step]);
  return { step, problem, moveTo };
}

/** A refusal that another try cannot mend goes back to the start. */
async function follow(answering: Promise<OpenStep | null>, onStep: MoveTo): Promise<void> {
  try {
    const next = await answering;
    if (next) onStep(next);
  } catch (error) {
    if (!isRefusal(error, 'flowExpired', 'accountLocked', 'accountInactive')) throw error;
    onStep(null, error.message);
  }
}

function NextFactor({ step, onStep }: { step: FactorNeeded; onStep: MoveTo }): ReactNode {
  const call = useCall();
  const {
    flowId,
    displayName,
    challenges: [challenge],
  } = step;
  if (!challenge) return null;
  const { factor } = challenge;
  return (
    <Gate
      title={displayName}
      summary={t('signIn.nextFactor', { factor: t(`factors.names.${factor}`) })}
    >
      <AnswerForm
        challenge={challenge}
        action={t('signIn.action')}
        onAnswer={(answer) => follow(call(desktop.answer, { flowId, factor, answer }), onStep)}
      >
        <Button variant="quiet" onPress={() => onStep(null)}>
          {t('signIn.notMe')}
        </Button>
      </AnswerForm>
    </Gate>
  );
}

function ReplacePassword({ step, onStep }: { step: PasswordNeeded; onStep: MoveTo }): ReactNode {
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
    <Gate title={t('factors.choose.password')} summary={t('password.wasTemporary')} isWide>
      <Form form={form} actions={actions}>
        <NewPasswordFields form={form} rules={step} autoFocus />
      </Form>
    </Gate>
  );
}

export function OpenStepScreen({ step, onStep }: { step: OpenStep; onStep: MoveTo }): ReactNode {
  return step.state === 'factorNeeded' ? (
    <NextFactor step={step} onStep={onStep} />
  ) : (
    step.state === 'passwordNeeded' && <ReplacePassword step={step} onStep={onStep} />
  );
}

export function TapPrompt({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className={styles.badge}>
      <Row>
        <Nfc size={16} aria-hidden />
        {children}
      </Row>
      <ReaderStatus />
    </div>
  );
}

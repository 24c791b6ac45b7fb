import { Nfc } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { badgeAnswer } from '../../../contract/badges/index.ts';
import { failureOf, isRefusal, type Failure } from '../../../contract/core/index.ts';
import { desktop } from '../../../contract/desktop/index.ts';
import { signInFlowMinutes } from '../../../contract/factors/index.ts';
import type { FactorNeeded } from '../../../contract/sessions/index.ts';
import { t, useCall, useConsoleState, useTapDelivery, useTaps } from '../../core/index.ts';
import {
  Alert,
  Button,
  Form,
  Gate,
  notifyStrayTap,
  ReaderStatus,
  Row,
  Text,
  TextField,
  useForm,
} from '../../ui/index.ts';
import { AnswerForm } from './AnswerForm.tsx';
import styles from './SignInScreen.module.css';

function NextFactor({
  step,
  onStep,
}: {
  step: FactorNeeded;
  onStep: (step: FactorNeeded | null, problem?: string) => void;
}): ReactNode {
  const call = useCall();
  const [challenge] = step.challenges;
  if (!challenge) return null;

  const answerWith = async (answer: string): Promise<void> => {
    try {
      const next = await call(desktop.answer, {
        flowId: step.flowId,
        factor: challenge.factor,
        answer,
      });
      if (next) onStep(next);
    } catch (error) {
      if (!isRefusal(error, 'flowExpired', 'accountLocked', 'accountInactive')) throw error;
      onStep(null, error.message);
    }
  };
  return (
    <Gate
      title={step.fullName}
      summary={t('signIn.nextFactor', { factor: t(`factors.names.${challenge.factor}`) })}
    >
      <AnswerForm challenge={challenge} action={t('signIn.action')} onAnswer={answerWith}>
        <Button variant="quiet" onPress={() => onStep(null)}>
          {t('signIn.notMe')}
        </Button>
      </AnswerForm>
    </Gate>
  );
}

function ServerLine({ address }: { address: string }): ReactNode {
  const call = useCall();
  const [isAsking, setAsking] = useState(false);
  return (
    <Row>
      <Text muted small>
        {t(isAsking ? 'signIn.forgetServer' : 'signIn.server', { address })}
      </Text>
      <Button variant="quiet" isSmall onPress={() => setAsking(!isAsking)}>
        {t(isAsking ? 'common.cancel' : 'signIn.changeServer')}
      </Button>
      {isAsking && (
        <Button variant="danger" isSmall onPress={() => void call(desktop.forgetServer, {})}>
          {t('signIn.forget')}
        </Button>
      )}
    </Row>
  );
}

export function SignInScreen({ ended }: { ended?: Failure | undefined }): ReactNode {
  const call = useCall();
  const { serverAddress, companyName } = useConsoleState();
  const [step, setStep] = useState<FactorNeeded | null>(null);
  const [problem, setProblem] = useState(ended?.message);
  const moveTo = (next: FactorNeeded | null, nextProblem?: string): void => {
    setStep(next);
    setProblem(nextProblem);
  };

  const form = useForm({
    initial: { companyHostName: '', userName: '', password: '' },
    async submit({ companyHostName, ...credentials }): Promise<void> {
      setProblem(undefined);
      const signingIn = call(desktop.signIn, {
        ...credentials,
        companyHostName: companyHostName || undefined,
      });
      moveTo(await signingIn.finally(() => form.set({ password: '' })));
    },
  });

  useTapDelivery(notifyStrayTap);
  // Also while a PIN is awaited: the next person's tap starts their own sign-in.
  useTaps(({ badge, problem: tapProblem }) => {
    if (!badge) return moveTo(null, t(`readers.problems.${tapProblem}`));
    const companyHostName = form.values.companyHostName || undefined;
    call(desktop.answer, { companyHostName, factor: 'badge', answer: badgeAnswer(badge) }).then(
      moveTo,
      (error: unknown) => moveTo(null, failureOf(error).message),
    );
  });

  // Someone who taps and walks away does not leave their name on the screen.
  useEffect(() => {
    const timer = step ? setTimeout(() => setStep(null), signInFlowMinutes * 60_000) : undefined;
    return () => clearTimeout(timer);
  }, [step]);

  if (step) return <NextFactor key={step.flowId} step={step} onStep={moveTo} />;
  return (
    <Gate
      title={companyName ?? t('signIn.welcome')}
      summary={t('signIn.summary')}
      footer={serverAddress && <ServerLine address={serverAddress} />}
    >
      {problem && <Alert tone="bad">{problem}</Alert>}
      <Form
        form={form}
        actions={
          <Button type="submit" variant="primary" isPending={form.isPending}>
            {t('signIn.action')}
          </Button>
        }
      >
        {!companyName && (
          <TextField {...form.field('companyHostName')} label={t('signIn.company')} autoFocus />
        )}
        <TextField
          {...form.field('userName')}
          label={t('users.fields.userName')}
          autoFocus={!!companyName}
        />
        <TextField
          {...form.field('password')}
          label={t('factors.names.password')}
          type="password"
        />
      </Form>
      <div className={styles.badge}>
        <Row>
          <Nfc size={16} aria-hidden />
          {t('signIn.orTap')}
        </Row>
        <ReaderStatus />
      </div>
    </Gate>
  );
}

import { Nfc } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { badgeAnswer } from '#contract/methods/badges';
import type { Tap } from '#contract/methods/readers';
import { failureOf } from '#contract/platform/core';
import { enrolmentFlowMinutes, signInFlowMinutes } from '#contract/sign-in/factors';
import type { OpenStep } from '#contract/sign-in/sessions';
import { t, useCall, useTapDelivery, useTaps } from '#renderer/core';
import { notifyStrayTap, ReaderStatus, Row } from '#renderer/ui';
import styles from './SignInScreen.module.css';

/** `lastsSeconds` is the life of a code or a push that has just been sent, which the flow outlasts. */
type Step = OpenStep & { lastsSeconds?: number };

export type MoveTo = (step: Step | null, problem?: string) => void;

/** What a sign-in still asks for, after a password or a tap. */
export function useSignInSteps(options: {
  companyHostName: string | undefined;
  firstStep?: OpenStep | null | undefined;
  firstProblem?: string | undefined;
  /** Says whether the screen has its own use for this badge, so that no sign-in begins. */
  claimsBadge?: (badge: NonNullable<Tap['badge']>) => Promise<boolean>;
}): { step: OpenStep | null; problem: string | undefined; moveTo: MoveTo } {
  const call = useCall();
  const [step, setStep] = useState<Step | null>(options.firstStep ?? null);
  const [problem, setProblem] = useState(options.firstProblem);
  const moveTo: MoveTo = (next, nextProblem) => {
    setStep(next);
    setProblem(nextProblem);
  };

  useTapDelivery(notifyStrayTap);
  // Also while a PIN is awaited: the next person's tap starts their own sign-in.
  useTaps(({ badge, problem: tapProblem }) => {
    // Or the PIN would be typed into whichever window is in front.
    call(desktop.raise, { takesFocus: true }).catch(() => undefined);
    if (!badge) return moveTo(null, t(`readers.problems.${tapProblem}`));
    const { companyHostName, claimsBadge } = options;
    const begin = async (): Promise<OpenStep | null> =>
      (await claimsBadge?.(badge))
        ? null
        : call(desktop.answer, { companyHostName, factor: 'badge', answer: badgeAnswer(badge) });
    begin().then(moveTo, (error: unknown) => moveTo(null, failureOf(error).message));
  });

  // Someone who taps and walks away does not leave their name on the screen.
  useEffect(() => {
    if (step?.state !== 'factorNeeded' && step?.state !== 'enrolmentNeeded') return undefined;
    const seconds =
      step.state === 'factorNeeded'
        ? signInFlowMinutes * 60 + (step.lastsSeconds ?? 0)
        : enrolmentFlowMinutes * 60;
    const timer = setTimeout(() => setStep(null), seconds * 1000);
    return () => clearTimeout(timer);
  }, [step]);
  return { step, problem, moveTo };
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

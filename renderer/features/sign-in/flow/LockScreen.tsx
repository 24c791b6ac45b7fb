import { useState, type ReactNode } from 'react';
import type { Operator } from '#contract/sign-in/sessions';
import { workstation } from '#contract/sync/devices';
import { t, useCall } from '#renderer/core';
import { Alert, Gate } from '#renderer/ui';
import { ReturnForm } from './ReturnForm.tsx';
import { OpenStepScreen } from './OpenStepScreen.tsx';
import { TapPrompt, useSignInSteps } from './steps.tsx';

/** The operator unlocks it, or a colleague's badge and PIN take the desk over. */
export function LockScreen({ operator }: { operator: Operator }): ReactNode {
  const call = useCall();
  const [isOwnTap, setOwnTap] = useState(false);
  const { step, problem, moveTo } = useSignInSteps({
    companyHostName: (operator.switchedFrom ?? operator.company).hostName,
    // Their own tap goes on with the session that they have, and with its line of attendance.
    async claimsBadge(badge) {
      const isOwn = await call(workstation.isOwnBadge, badge).then(
        (answer) => answer.isOwn,
        // The sign-in that follows says what is wrong.
        () => false,
      );
      setOwnTap(isOwn);
      return isOwn;
    },
  });
  if (step) return <OpenStepScreen key={step.flowId} step={step} onStep={moveTo} />;
  return (
    <Gate title={t('lock.title')} summary={t('lock.summary', { name: operator.displayName })}>
      {problem && <Alert tone="bad">{problem}</Alert>}
      {isOwnTap && <Alert tone="info">{t('lock.ownTap')}</Alert>}
      <ReturnForm
        key={String(isOwnTap)}
        operator={operator}
        action={t('lock.unlock')}
        prefersPin={isOwnTap}
      />
      <TapPrompt>{t('lock.orTap')}</TapPrompt>
    </Gate>
  );
}

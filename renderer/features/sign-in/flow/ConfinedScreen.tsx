import { useState, type ComponentType, type ReactNode } from 'react';
import type { Visit } from '#contract/hosting/desktop';
import type { BiometricEnrolment } from '#contract/methods/biometrics';
import type { Enrolment } from '#contract/sign-in/factors';
import type { Operator } from '#contract/sign-in/sessions';
import { QueryCache, t, useTapDelivery } from '#renderer/core';
import { ChooseSecrets } from '#renderer/features/sign-in/factors';
import { Alert, Gate, notifyStrayTap } from '#renderer/ui';
import { ReturnForm } from './ReturnForm.tsx';

export type VisitOutcome = 'saved' | 'cancelled' | 'declined';

export interface VisitProps<Task extends Visit> {
  enrolment: Task;
  onEnd: (outcome: VisitOutcome) => void;
}

interface ConfinedScreenProps {
  operator: Operator;
  enrolment: Visit | null;
  EnrolBiometric: ComponentType<VisitProps<BiometricEnrolment>>;
  TurnScreen: ComponentType<VisitProps<Exclude<Visit, Enrolment | BiometricEnrolment>>>;
}

/** Main refuses every other call while this is shown, so there is nothing behind it to reach. */
export default function ConfinedScreen({
  operator,
  enrolment,
  EnrolBiometric,
  TurnScreen,
}: ConfinedScreenProps): ReactNode {
  const [outcome, setOutcome] = useState<VisitOutcome>();
  // Only so that a tap is kept out of the fields: it must never become someone's PIN.
  useTapDelivery(notifyStrayTap);

  if (enrolment && !outcome) {
    if ('factors' in enrolment) return <ChooseSecrets enrolment={enrolment} onEnd={setOutcome} />;
    return (
      <QueryCache>
        {'part' in enrolment ? (
          <EnrolBiometric enrolment={enrolment} onEnd={setOutcome} />
        ) : (
          <TurnScreen enrolment={enrolment} onEnd={setOutcome} />
        )}
      </QueryCache>
    );
  }
  return (
    <QueryCache>
      <Gate
        title={t('handBack.title')}
        summary={t('handBack.summary', { name: operator.displayName })}
      >
        {outcome === 'saved' && <Alert tone="good">{t('handBack.saved')}</Alert>}
        {outcome === 'declined' && <Alert tone="info">{t('handBack.declined')}</Alert>}
        <ReturnForm operator={operator} action={t('handBack.action')} />
      </Gate>
    </QueryCache>
  );
}

import { useState, type ReactNode } from 'react';
import type { Enrolment } from '../../../contract/factors/index.ts';
import type { Operator } from '../../../contract/sessions/index.ts';
import { QueryCache, t, useTapDelivery } from '../../core/index.ts';
import { Alert, Gate, notifyStrayTap } from '../../ui/index.ts';
import { ChooseSecrets } from '../factors/index.ts';
import { ReturnForm } from './ReturnForm.tsx';

/** Main refuses every other call while this is shown, so there is nothing behind it to reach. */
export function ConfinedScreen({
  operator,
  enrolment,
}: {
  operator: Operator;
  enrolment: Enrolment | null;
}): ReactNode {
  const [outcome, setOutcome] = useState<'saved' | 'cancelled'>();
  // Only so that a tap is kept out of the fields: it must never become someone's PIN.
  useTapDelivery(notifyStrayTap);

  if (enrolment && !outcome) return <ChooseSecrets enrolment={enrolment} onEnd={setOutcome} />;
  return (
    <QueryCache>
      <Gate
        title={t('handBack.title')}
        summary={t('handBack.summary', { name: operator.displayName })}
      >
        {outcome === 'saved' && <Alert tone="good">{t('handBack.saved')}</Alert>}
        <ReturnForm operator={operator} action={t('handBack.action')} />
      </Gate>
    </QueryCache>
  );
}

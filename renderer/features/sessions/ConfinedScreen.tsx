import { useState, type ReactNode } from 'react';
import { desktop } from '../../../contract/desktop/index.ts';
import { factors, type Enrolment } from '../../../contract/factors/index.ts';
import { sessions, type Operator } from '../../../contract/sessions/index.ts';
import { QueryCache, t, useCall, useOperation, useTapDelivery } from '../../core/index.ts';
import { Alert, Button, Gate, notifyStrayTap } from '../../ui/index.ts';
import { ChooseSecrets } from '../factors/index.ts';
import { AnswerForm } from './AnswerForm.tsx';

function HandBack({ operator, wasSaved }: { operator: Operator; wasSaved: boolean }): ReactNode {
  const call = useCall();
  const hasPin = useOperation(factors.mine, {}).data?.rows.some(
    ({ factor, enrolled }) => factor === 'pin' && enrolled,
  );
  const [factor, setFactor] = useState<'password' | 'pin'>('password');
  const other = factor === 'pin' ? 'password' : 'pin';
  return (
    <Gate
      title={t('handBack.title')}
      summary={t('handBack.summary', { name: operator.user.fullName })}
    >
      {wasSaved && <Alert tone="good">{t('handBack.saved')}</Alert>}
      <AnswerForm
        key={factor}
        challenge={{ factor, input: factor === 'pin' ? 'digits' : 'text' }}
        owner={operator.user.fullName}
        action={t('handBack.action')}
        onAnswer={(answer) => call(sessions.confirmIdentity, { factor, answer })}
      >
        {hasPin && <Button onPress={() => setFactor(other)}>{t(`handBack.use.${other}`)}</Button>}
        <Button variant="quiet" onPress={() => void call(desktop.signOut, {})}>
          {t('shell.signOut')}
        </Button>
      </AnswerForm>
    </Gate>
  );
}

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
      <HandBack operator={operator} wasSaved={outcome === 'saved'} />
    </QueryCache>
  );
}

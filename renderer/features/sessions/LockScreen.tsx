import type { ReactNode } from 'react';
import type { Operator } from '../../../contract/sessions/index.ts';
import { t } from '../../core/index.ts';
import { Alert, Gate } from '../../ui/index.ts';
import { ReturnForm } from './ReturnForm.tsx';
import { OpenStepScreen } from './OpenStepScreen.tsx';
import { TapPrompt, useSignInSteps } from './steps.tsx';

/** The operator unlocks it, or a colleague's badge and PIN take the desk over. */
export function LockScreen({ operator }: { operator: Operator }): ReactNode {
  const { step, problem, moveTo } = useSignInSteps({ companyHostName: operator.company.hostName });
  if (step) return <OpenStepScreen key={step.flowId} step={step} onStep={moveTo} />;
  return (
    <Gate title={t('lock.title')} summary={t('lock.summary', { name: operator.displayName })}>
      {problem && <Alert tone="bad">{problem}</Alert>}
      <ReturnForm operator={operator} action={t('lock.unlock')} />
      <TapPrompt>{t('lock.orTap')}</TapPrompt>
    </Gate>
  );
}

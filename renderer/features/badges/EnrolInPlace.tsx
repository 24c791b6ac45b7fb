import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { badges, type Holding } from '../../../contract/badges/index.ts';
import type { User } from '../../../contract/users/index.ts';
import { t, useOperation, useTaps } from '../../core/index.ts';
import { Alert, Form, FormActions, Stack, useForm } from '../../ui/index.ts';
import { agreementLabel, ConcernAlerts } from './Concerns.tsx';
import { TapSteps } from './TapSteps.tsx';
import { standsInTheWay, useEnrolment } from './use-enrolment.ts';

/**
 * Two taps and nothing else, for a queue. It never transfers a badge, since one that is somebody's
 * already was most likely left on the reader.
 */
export function EnrolInPlace({ user }: { user: User }): ReactNode {
  const enrolment = useEnrolment({ user }, undefined, () => undefined);
  const { step } = enrolment;
  useTaps((tap) => enrolment.hear(tap));

  const early = useOperation(badges.lookUp, step.name === 'secondTap' ? step.first : null, {
    isKept: false,
  });
  const holding =
    step.name === 'review' ? step.concerns.holding : standsInTheWay(early.data?.match, user);
  const turnAway = useEffectEvent(({ holder }: Holding) =>
    enrolment.restart(t('badges.enrol.someoneElses', { name: holder.fullName })),
  );
  useEffect(() => {
    if (holding) turnAway(holding);
  }, [holding]);

  const form = useForm({
    initial: {},
    submit: async () => step.name === 'review' && !holding && enrolment.enrol(step.request),
  });
  if (step.name === 'review') {
    const action = agreementLabel(step.concerns, user.fullName);
    return (
      <Form
        form={form}
        actions={<FormActions form={form} action={action} onCancel={() => enrolment.restart()} />}
      >
        <ConcernAlerts concerns={step.concerns} name={user.fullName} />
      </Form>
    );
  }
  return (
    <Stack>
      <TapSteps step={step.name} />
      {'problem' in step && step.problem && <Alert tone="bad">{step.problem}</Alert>}
    </Stack>
  );
}

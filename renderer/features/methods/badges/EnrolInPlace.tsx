import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { badges, sameBadge, type BadgeId, type Holding } from '#contract/methods/badges';
import type { User } from '#contract/people/users';
import { t, useOperation, useTaps } from '#renderer/core';
import { Alert, Button, Form, FormActions, Row, Stack, useForm } from '#renderer/ui';
import { agreementLabel, ConcernAlerts } from './Concerns.tsx';
import { TapSteps } from './TapSteps.tsx';
import { standsInTheWay, useEnrolment } from './use-enrolment.ts';

/** The last badge that was tapped and not enrolled. It outlasts the person's turn, as the badge may. */
const unfinished: { tap?: { badge: BadgeId; user: User } | undefined } = {};

/**
 * Two taps and nothing else, for a queue. It never transfers a badge, since one that is somebody's
 * already was most likely left on the reader.
 */
export function EnrolInPlace({ user }: { user: User }): ReactNode {
  const enrolment = useEnrolment({ user }, undefined, () => (unfinished.tap = undefined));
  const { step } = enrolment;
  const [leftBy, setLeftBy] = useState<string>();
  useTaps((tap) => {
    const { tap: last } = unfinished;
    const isLeft =
      last &&
      last.user.uniqueUserId !== user.uniqueUserId &&
      tap.badge &&
      sameBadge(tap.badge, last.badge);
    setLeftBy(isLeft ? last.user.fullName : undefined);
    if (isLeft) return;
    if (tap.badge) unfinished.tap = { badge: tap.badge, user };
    enrolment.hear(tap);
  });
  const vouch = (): void => {
    unfinished.tap = undefined;
    setLeftBy(undefined);
  };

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
      {leftBy && (
        <Alert tone="caution">
          <Row justify="between">
            {t('badges.enrol.leftBehind', { name: leftBy })}
            <Button isSmall onPress={vouch}>
              {t('badges.enrol.isTheirs', { name: user.fullName })}
            </Button>
          </Row>
        </Alert>
      )}
    </Stack>
  );
}

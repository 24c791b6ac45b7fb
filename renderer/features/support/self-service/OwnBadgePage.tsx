import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { sameBadge, type BadgeId } from '#contract/methods/badges';
import { failureOf, message, paths } from '#contract/platform/core';
import { selfService } from '#contract/support/self-service';
import { t, useConsoleState, useOperator, useTaps, useWrite } from '#renderer/core';
import { TapSteps } from '#renderer/features/methods/badges';
import { Alert, Card, notify, Page, Stack } from '#renderer/ui';

function TapTwice(): ReactNode {
  const write = useWrite();
  const navigate = useNavigate();
  const [{ first, problem, isSaving }, setStep] = useState<{
    first?: BadgeId;
    problem?: string;
    isSaving?: true;
  }>({});

  const enrol = async (badge: BadgeId): Promise<void> => {
    setStep({ isSaving: true });
    await write(selfService.enrolBadge, badge);
    notify('good', t('own.badgeEnrolled'));
    await navigate(paths.signInMethods);
  };
  useTaps((tap) => {
    if (isSaving) return;
    if (!tap.badge) setStep({ problem: t(`readers.problems.${tap.problem}`) });
    else if (!first) setStep({ first: tap.badge });
    else if (!sameBadge(tap.badge, first)) setStep({ problem: t('badges.enrol.mismatch') });
    else enrol(tap.badge).catch((error: unknown) => setStep({ problem: failureOf(error).message }));
  });

  return (
    <Card>
      <Stack>
        <TapSteps step={isSaving ? 'saving' : first ? 'secondTap' : 'firstTap'} />
        {problem && <Alert tone="bad">{problem}</Alert>}
      </Stack>
    </Card>
  );
}

export default function OwnBadgePage(): ReactNode {
  const { isHosted } = useConsoleState();
  const obstacle = useOperator().mayEnrol
    ? isHosted && t('own.badgeNeedsReader')
    : message('errors', 'enrolmentDisabled');
  return (
    <Page title={t('own.enrolBadge')} isNarrow>
      {obstacle ? <Alert tone="info">{obstacle}</Alert> : <TapTwice />}
    </Page>
  );
}

import { Keyboard } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { badges, type BadgeId } from '#contract/methods/badges';
import { companies } from '#contract/platform/companies';
import { t, useOperation, useTaps } from '#renderer/core';
import { Alert, Button, Dialog, FormDialog, notify, Row, Stack, useForm } from '#renderer/ui';
import { agreementLabel, ConcernAlerts, HoldingAlert } from './Concerns.tsx';
import { TapSteps } from './TapSteps.tsx';
import { TypedNumberDialog } from './TypedNumberDialog.tsx';
import { standsInTheWay, useEnrolment, type Concerns, type Purpose } from './use-enrolment.ts';

interface ReviewProps {
  title: string;
  name: string;
  concerns: Concerns;
  onAgree: () => Promise<void>;
  onClose: () => void;
}

function Review({ title, name, concerns, onAgree, onClose }: ReviewProps): ReactNode {
  const form = useForm({ initial: {}, submit: onAgree });
  return (
    <FormDialog title={title} form={form} action={agreementLabel(concerns, name)} onClose={onClose}>
      <ConcernAlerts concerns={concerns} name={name} />
    </FormDialog>
  );
}

function kindOf({ replaces, expiresAt }: Purpose): 'enrol' | 'confirm' | 'replace' | 'lend' {
  if (replaces) return replaces.status === 'unconfirmed' ? 'confirm' : 'replace';
  return expiresAt ? 'lend' : 'enrol';
}

interface EnrolDialogProps extends Purpose {
  /** A tap that has happened already, and counts as the first. */
  firstTap?: BadgeId;
  onClose: () => void;
}

export function EnrolDialog({ firstTap, onClose, ...purpose }: EnrolDialogProps): ReactNode {
  const name = purpose.user.fullName;
  const kind = kindOf(purpose);
  const title = t(`badges.enrol.titles.${kind}`, { name });
  const mayType =
    useOperation(companies.settings, {}).data?.allowAdminCustomizeBadges && kind !== 'confirm';
  const [isTyping, setTyping] = useState(false);
  const enrolment = useEnrolment(purpose, firstTap, ({ status }) => {
    notify(
      'good',
      t(status === 'unconfirmed' ? 'badges.typed.done' : `badges.enrol.done.${kind}`, { name }),
    );
    onClose();
  });
  const { step } = enrolment;
  useTaps((tap) => enrolment.hear(tap), { isEnabled: !isTyping });

  // Said at the first tap already, so that nobody taps twice in vain.
  const early = useOperation(badges.lookUp, step.name === 'secondTap' ? step.first : null);
  const holding = standsInTheWay(early.data?.match, purpose.user);

  if (step.name === 'review') {
    return (
      <Review
        title={title}
        name={name}
        concerns={step.concerns}
        onAgree={() => enrolment.enrol(step.request)}
        onClose={onClose}
      />
    );
  }
  if (isTyping) {
    return (
      <TypedNumberDialog
        title={title}
        onNumber={(id, written) => enrolment.propose(id, { sourceType: 'Manual', ...written })}
        onClose={onClose}
      />
    );
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <Stack>
        <TapSteps step={step.name} />
        {'problem' in step && step.problem && <Alert tone="bad">{step.problem}</Alert>}
        {holding && <HoldingAlert holding={holding} />}
        <Row justify={mayType ? 'between' : 'end'}>
          {mayType && (
            <Button variant="quiet" icon={Keyboard} onPress={() => setTyping(true)}>
              {t('badges.typed.instead')}
            </Button>
          )}
          <Button onPress={onClose}>{t('common.cancel')}</Button>
        </Row>
      </Stack>
    </Dialog>
  );
}

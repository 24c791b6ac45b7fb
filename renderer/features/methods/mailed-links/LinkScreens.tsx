import { useState, type ReactNode } from 'react';
import { mailedLinks, type LinkDetails } from '#contract/methods/mailed-links';
import type { PhoneEnrolment } from '#contract/methods/phones';
import { t, useCall } from '#renderer/core';
import { EnrolPhone } from '#renderer/features/methods/phones';
import {
  NewPasswordFields,
  newPasswordProblems,
  NewPinFields,
  newPinProblems,
} from '#renderer/features/sign-in/factors';
import { Alert, Form, Gate, Submit, useForm } from '#renderer/ui';

type Outcome = 'invitation' | 'resetPassword' | 'resetPin' | 'verifyEmail' | 'renewed';

interface StepProps {
  code: string;
  link: LinkDetails;
  onDone: (outcome: Outcome) => void;
}

function ChoosePassword({
  code,
  link: { kind, userName, names, rules },
  onDone,
}: StepProps): ReactNode {
  const call = useCall();
  const [enrolment, setEnrolment] = useState<PhoneEnrolment | null>(null);
  const passwordRules = { policy: rules.password, userName, names };
  const form = useForm({
    initial: { newPassword: '', passwordAgain: '' },
    check: (values) => newPasswordProblems(values, passwordRules),
    async submit({ newPassword }) {
      if (kind !== 'invitation')
        return call(mailedLinks.resetPassword, { code, newPassword }).then(() => onDone(kind));
      const activated = await call(mailedLinks.activate, { code, newPassword });
      return activated.enrolment ? setEnrolment(activated.enrolment) : onDone(kind);
    },
  });
  if (enrolment) {
    return (
      <Gate title={t('links.addPhone')} summary={t('links.addPhoneSummary')} isWide>
        <EnrolPhone
          enrolment={enrolment}
          closeLabel={t('links.later')}
          onClose={() => onDone(kind)}
        />
      </Gate>
    );
  }
  return (
    <Gate
      title={t(kind === 'invitation' ? 'links.welcome' : 'factors.choose.password')}
      summary={t('links.forUser', { userName })}
      isWide
    >
      <Form form={form} actions={<Submit form={form}>{t('links.savePassword')}</Submit>}>
        <NewPasswordFields form={form} rules={passwordRules} autoFocus />
      </Form>
    </Gate>
  );
}

function ChoosePin({ code, link: { kind, userName, rules }, onDone }: StepProps): ReactNode {
  const call = useCall();
  const form = useForm({
    initial: { newPin: '', pinAgain: '' },
    check: (values) => newPinProblems(values, rules.pinLength),
    submit: ({ newPin }) => call(mailedLinks.resetPin, { code, newPin }).then(() => onDone(kind)),
  });
  return (
    <Gate title={t('factors.choose.pin')} summary={t('links.forUser', { userName })} isWide>
      <Form form={form} actions={<Submit form={form}>{t('common.save')}</Submit>}>
        <NewPinFields form={form} pinLength={rules.pinLength} autoFocus />
      </Form>
    </Gate>
  );
}

/** It takes a press, since mail scanners open every link. */
function OnePress({ code, link: { hasExpired, userName }, onDone }: StepProps): ReactNode {
  const call = useCall();
  const purpose = hasExpired ? 'renewed' : 'verifyEmail';
  const form = useForm({
    initial: {},
    submit: () =>
      call(hasExpired ? mailedLinks.reactivate : mailedLinks.verifyEmail, { code }).then(() =>
        onDone(purpose),
      ),
  });
  return (
    <Gate title={t(`links.titles.${purpose}`)} summary={t('links.forUser', { userName })}>
      <Form form={form} actions={<Submit form={form}>{t(`links.actions.${purpose}`)}</Submit>} />
    </Gate>
  );
}

/** Whatever a mailed link is for. `signIn` leads on from its end. */
export function LinkScreen({
  signIn,
  ...props
}: Omit<StepProps, 'onDone'> & { signIn: ReactNode }): ReactNode {
  const [outcome, setOutcome] = useState<Outcome>();
  if (outcome) {
    return (
      <Gate title={t('common.done')}>
        <Alert tone="good">{t(`links.outcomes.${outcome}`)}</Alert>
        {outcome !== 'renewed' && signIn}
      </Gate>
    );
  }
  const { kind, hasExpired } = props.link;
  const Step =
    hasExpired || kind === 'verifyEmail'
      ? OnePress
      : kind === 'resetPin'
        ? ChoosePin
        : ChoosePassword;
  return <Step {...props} onDone={setOutcome} />;
}

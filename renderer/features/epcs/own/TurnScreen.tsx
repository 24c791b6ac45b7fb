import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { enrolmentLine, type Turn } from '#contract/epcs';
import { deferred, t, useCall } from '#renderer/core';
import { loadEnrolBiometric } from '#renderer/features/methods/biometrics';
import { ChooseSecrets } from '#renderer/features/sign-in/factors';
import type { VisitProps } from '#renderer/features/sign-in/flow';
import { Form, FormActions, Gate, TextField, useForm } from '#renderer/ui';
import { FactorTests } from './FactorTests.tsx';

const EnrolBiometric = deferred(loadEnrolBiometric);

function Terms({ enrolment: { turnId, fullName, terms }, onEnd }: VisitProps<Turn>): ReactNode {
  const call = useCall();
  const form = useForm({
    initial: { signature: '' },
    check: ({ signature }) => ({
      signature: signature.trim().length < 2 ? t('consent.signatureNeeded') : undefined,
    }),
    submit: ({ signature }) =>
      call(enrolmentLine.signTerms, { turnId, signature }).then(() => onEnd('saved')),
  });
  const actions = (
    <FormActions form={form} action={t('turn.sign')} onCancel={() => onEnd('cancelled')} />
  );
  return (
    <Gate title={t('turn.terms')} summary={t('turn.termsSummary', { name: fullName })} isWide>
      <Form form={form} actions={actions}>
        <p lang="en">{terms}</p>
        <TextField {...form.field('signature')} label={t('consent.signature')} autoFocus />
      </Form>
    </Gate>
  );
}

/** All that the person does themself, one part after another, on the confined screen. */
export default function TurnScreen({ enrolment: turn, onEnd }: VisitProps<Turn>): ReactNode {
  const call = useCall();
  const { turnId, terms, biometric, secrets, hasTests } = turn;
  const [finished, setFinished] = useState(0);
  const next: VisitProps<Turn>['onEnd'] = (outcome) =>
    outcome === 'cancelled' ? onEnd(outcome) : setFinished(finished + 1);
  const afterCapture: typeof next = (outcome) => {
    // If this is lost, the step stays due, and the enroller can skip it.
    const isFinal = outcome === 'declined';
    const noted =
      outcome === 'saved' ? null : call(enrolmentLine.declineBiometric, { turnId, isFinal });
    void Promise.allSettled([noted]).then(() => next('saved'));
  };

  const part = [
    terms && <Terms enrolment={turn} onEnd={next} />,
    biometric && <EnrolBiometric enrolment={biometric} onEnd={afterCapture} />,
    secrets && <ChooseSecrets enrolment={secrets} onEnd={next} />,
    hasTests && <FactorTests turn={turn} onEnd={() => next('saved')} />,
  ].filter(Boolean)[finished];

  const end = useEffectEvent(() => onEnd('saved'));
  useEffect(() => {
    if (!part) end();
  }, [part]);
  return part;
}

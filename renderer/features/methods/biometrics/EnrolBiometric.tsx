import { Hand, ScanFace } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { desktop } from '#contract/hosting/desktop';
import { biometrics, type BiometricEnrolment } from '#contract/methods/biometrics';
import { kindOf } from '#contract/platform/capture';
import { t, useCall } from '#renderer/core';
import { GuidedCapture } from '#renderer/features/platform/capture';
import type { VisitProps } from '#renderer/features/sign-in/flow';
import { Button, Gate, Note, Prompt, Stack } from '#renderer/ui';
import { ConsentStep } from './ConsentStep.tsx';

/** What the visitor sees on the confined screen: the notice, the capture, and its verification. */
export default function EnrolBiometric({
  enrolment,
  onEnd,
}: VisitProps<BiometricEnrolment>): ReactNode {
  const call = useCall();
  const { flowId, fullName: name, part, hasConsent } = enrolment;
  const kind = kindOf(part);
  const [step, setStep] = useState<'consent' | 'ready' | 'capture' | 'captured' | 'verify'>(
    hasConsent ? 'ready' : 'consent',
  );
  // The models load while the person reads. A failure shows once they are needed.
  useEffect(() => void call(desktop.checkCapture, { kind }).catch(() => undefined), [call, kind]);

  const leave = (outcome: 'cancelled' | 'declined') => (): void => {
    call(biometrics.cancelEnrolment, { flowId }).catch(() => undefined);
    onEnd(outcome);
  };
  if (step === 'consent') {
    return (
      <ConsentStep
        enrolment={enrolment}
        onSigned={() => setStep('capture')}
        onDecline={leave('declined')}
      />
    );
  }

  const cancel = (
    <Button variant="quiet" onPress={leave('cancelled')}>
      {t('common.cancel')}
    </Button>
  );
  const stage = step === 'ready' || step === 'capture' ? 'first' : 'second';
  return (
    <Gate title={t(`bio.enrolTitle.${part}`)} summary={t(`bio.stages.${stage}`, { name })} isWide>
      {step === 'ready' || step === 'captured' ? (
        <Stack gap={2}>
          <Prompt
            icon={kind === 'face' ? ScanFace : Hand}
            tone={step === 'captured' ? 'good' : 'info'}
            title={t(`bio.pauses.${step}`)}
          >
            {t(step === 'ready' ? 'bio.pauses.signedAlready' : `bio.again.${kind}`)}
          </Prompt>
          <Button
            variant="primary"
            autoFocus
            onPress={() => setStep(step === 'ready' ? 'capture' : 'verify')}
          >
            {t(step === 'ready' ? 'bio.startCamera' : 'bio.verify')}
          </Button>
          {cancel}
        </Stack>
      ) : (
        <GuidedCapture
          ask={() => ({ flowId })}
          onDone={(outcome) => (outcome === 'enrolled' ? onEnd('saved') : setStep('captured'))}
          onFailure={({ error }) => {
            if (error === 'consentNeeded') setStep('consent');
            if (error === 'captureAfresh') setStep('capture');
          }}
        >
          {cancel}
        </GuidedCapture>
      )}
      <Note>{t('bio.notForEpcs')}</Note>
    </Gate>
  );
}

import { ScanFace } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { phones } from '#contract/methods/phones';
import { refusal } from '#contract/platform/core';
import { t, useCall, useConsoleState, usePush } from '#renderer/core';
import { GuidedCapture, StationWait } from '#renderer/features/platform/capture';
import { Button, Form, Prompt, Stack, useForm } from '#renderer/ui';

interface FaceStepProps {
  codeId: string;
  onVerified: () => void;
  /** Other ways on. */
  children?: ReactNode;
}

/** Comes before the phone, where the company demands its owner's face. */
export function FaceStep({ codeId, onVerified, children }: FaceStepProps): ReactNode {
  const call = useCall();
  const { isHosted } = useConsoleState();
  const [isCapturing, setCapturing] = useState(false);
  const { waiting, secondsLeft, follow } = usePush();
  const atStation = useForm({
    initial: {},
    async submit() {
      const state = await follow(await call(phones.askForFace, { codeId, factor: 'facePush' }));
      if (state !== 'approved') throw refusal('faceNotVerified');
      onVerified();
    },
  });

  if (isCapturing) {
    const ask = async (): Promise<{ promptId: string }> => {
      const { promptId } = await call(phones.askForFace, { codeId, factor: 'face' });
      return { promptId };
    };
    return (
      <GuidedCapture ask={ask} onDone={onVerified}>
        <Button variant="quiet" onPress={() => setCapturing(false)}>
          {t('common.back')}
        </Button>
      </GuidedCapture>
    );
  }
  if (waiting) {
    return (
      <Stack>
        <StationWait number={waiting.number} secondsLeft={secondsLeft} />
        {children}
      </Stack>
    );
  }
  const actions = (
    <Stack gap={2}>
      {!isHosted && (
        <Button variant="primary" onPress={() => setCapturing(true)}>
          {t('enrol.face.here')}
        </Button>
      )}
      <Button
        type="submit"
        variant={isHosted ? 'primary' : 'secondary'}
        isPending={atStation.isPending}
      >
        {t('capture.getNumber')}
      </Button>
      {children}
    </Stack>
  );
  return (
    <Form form={atStation} actions={actions}>
      <Prompt icon={ScanFace} title={t('enrol.face.title')}>
        {t('enrol.face.note')}
      </Prompt>
    </Form>
  );
}

import { useAtomValue } from 'jotai';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import type { CaptureRequest } from '#contract/hosting/desktop';
import type { CaptureOutcome } from '#contract/methods/biometrics';
import { failureOf, type Failure } from '#contract/platform/core';
import { t, useCall } from '#renderer/core';
import { Alert, Button, SelectField, Stack, Text } from '#renderer/ui';
import { rememberCamera, rememberedCamera, simulatedCamerasAtom } from './cameras.ts';
import { runCapture, type CaptureView } from './run-capture.ts';
import { Viewfinder } from './Viewfinder.tsx';

interface GuidedCaptureProps<Request extends CaptureRequest> {
  /** Says what is to be captured. It is asked again for each try. */
  ask: () => Request | Promise<Request>;
  onDone: (outcome: CaptureOutcome, request: Request) => unknown;
  /** For a failure that another try cannot mend. */
  onFailure?: (failure: Failure) => void;
  /** For where the screen does not already say whose capture it is. */
  namesPerson?: boolean;
  /** Other ways on. */
  children?: ReactNode;
}

/** Starts by itself, and keeps the camera on for no longer than a try lasts. */
export function GuidedCapture<Request extends CaptureRequest>({
  ask,
  onDone,
  onFailure,
  namesPerson,
  children,
}: GuidedCaptureProps<Request>): ReactNode {
  const call = useCall();
  const simulated = useAtomValue(simulatedCamerasAtom);
  const videoRef = useRef<HTMLVideoElement>(null);
  const [attempt, setAttempt] = useState(() => ({ cameraId: rememberedCamera() }));
  const [view, setView] = useState<CaptureView>({});
  const [failure, setFailure] = useState<Failure>();

  const capture = useEffectEvent(async (cameraId: string | undefined, stopped: AbortSignal) => {
    // Unlocking the console runs this again, and must not turn on a camera that shows as off.
    if (failure) return;
    const request = await ask();
    const video = videoRef.current;
    if (!video) return;
    const show = (change: CaptureView): void => {
      if (!stopped.aborted) setView((shown) => ({ ...shown, ...change }));
    };
    const outcome = await runCapture({ call, request, cameraId, simulated, video, show, stopped });
    if (!stopped.aborted) await onDone(outcome, request);
  });
  const fail = useEffectEvent((failed: Failure) => {
    setFailure(failed);
    onFailure?.(failed);
  });
  useEffect(() => {
    const stopping = new AbortController();
    capture(attempt.cameraId, stopping.signal).catch((error: unknown) => {
      if (!stopping.signal.aborted) fail(failureOf(error));
    });
    return () => stopping.abort();
  }, [attempt]);

  const { begun, cameras = [], camera } = view;
  const tryWith = (cameraId: string | undefined): void => {
    setView({ cameras });
    setFailure(undefined);
    setAttempt({ cameraId });
  };
  return (
    <Stack>
      {namesPerson && begun && (
        <Text strong>
          {t(begun.askedBy ? 'capture.forAsker' : 'capture.forPerson', { ...begun })}
        </Text>
      )}
      <Viewfinder view={view} isOff={!!failure} videoRef={videoRef} />
      {failure && <Alert tone="bad">{failure.message}</Alert>}
      {cameras.length > 1 && (
        <SelectField<string>
          label={t('capture.camera')}
          value={camera?.id ?? attempt.cameraId ?? ''}
          options={cameras.map(({ id, name }) => ({ value: id, label: name }))}
          onChange={(id) => {
            rememberCamera(id);
            tryWith(id);
          }}
        />
      )}
      <Stack gap={2}>
        {failure && (
          <Button variant="primary" autoFocus onPress={() => tryWith(attempt.cameraId)}>
            {t('common.retry')}
          </Button>
        )}
        {children}
      </Stack>
    </Stack>
  );
}

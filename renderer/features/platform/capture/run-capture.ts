import { desktop, type BegunCapture, type CaptureRequest } from '#contract/hosting/desktop';
import { challengeSeconds, type CaptureOutcome } from '#contract/methods/biometrics';
import { longestFrameSide, type CaptureProgress, type Frame } from '#contract/platform/capture';
import { refusal } from '#contract/platform/core';
import type { Call } from '#renderer/core';
import {
  listRealCameras,
  openRealCamera,
  type CameraChoice,
  type OpenCamera,
  type SimulatedCamera,
} from './cameras.ts';

export interface CaptureView {
  begun?: BegunCapture;
  cameras?: CameraChoice[];
  camera?: OpenCamera;
  progress?: CaptureProgress;
}

interface CaptureRun {
  call: Call;
  request: CaptureRequest;
  cameraId: string | undefined;
  simulated: SimulatedCamera[];
  video: HTMLVideoElement;
  show: (change: CaptureView) => void;
  stopped: AbortSignal;
}

/** So that samples are of different moments, however fast the computer is. */
const restMs = 60;
/** The camera goes off before the challenge ends. */
const longestMs = (challengeSeconds - 20) * 1000;

/** Gives what the video shows now. Whatever it showed since the last call is never looked at. */
function frameGrabber(video: HTMLVideoElement): () => Frame | null {
  const canvas = new OffscreenCanvas(1, 1);
  const context = canvas.getContext('2d', { willReadFrequently: true });
  return () => {
    if (!context || video.readyState < video.HAVE_CURRENT_DATA) return null;
    const scale = Math.min(longestFrameSide / Math.max(video.videoWidth, video.videoHeight), 1);
    const width = (canvas.width = Math.round(video.videoWidth * scale));
    const height = (canvas.height = Math.round(video.videoHeight * scale));
    // A track that is ending shows a picture of two pixels.
    if (Math.min(width, height) < 16) return null;
    context.drawImage(video, 0, 0, width, height);
    const pixels = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
    return { width, height, pixels };
  };
}

async function sendFrames(
  { call, video, show, stopped }: CaptureRun,
  captureId: number,
  camera: OpenCamera,
): Promise<void> {
  const grab = frameGrabber(video);
  const giveUpAt = performance.now() + longestMs;
  let step: CaptureProgress['step'] = 'sampling';
  while (step !== 'done' && step !== 'notLive') {
    await new Promise((resolve) => setTimeout(resolve, restMs));
    stopped.throwIfAborted();
    if (!camera.stream.active) throw refusal('cameraUnplugged');
    if (performance.now() > giveUpAt) throw refusal('captureTimedOut');
    const frame = grab();
    const check: typeof desktop.checkFrame =
      step === 'turning' ? desktop.checkLiveness : desktop.checkFrame;
    const progress: CaptureProgress | null = frame && (await call(check, { captureId, frame }));
    if (!progress) continue;
    step = progress.step;
    show({ progress });
    camera.follow?.(progress);
  }
}

async function openCamera(
  { cameraId, simulated, show }: CaptureRun,
  { parts: [part = 'face'] }: BegunCapture,
  closed: AbortSignal,
): Promise<OpenCamera> {
  show({ cameras: [...simulated, ...(await listRealCameras())] });
  const drawn = simulated.find(({ id }) => id === (cameraId ?? id));
  return drawn
    ? { id: drawn.id, name: drawn.name, isSimulated: true, ...drawn.open(part, closed) }
    : openRealCamera(cameraId);
}

/** One capture, from the challenge to the service's answer. The camera is on only in between. */
export async function runCapture(run: CaptureRun): Promise<CaptureOutcome> {
  const { call, request, video, show, stopped } = run;
  stopped.throwIfAborted();
  const begun = await call(desktop.beginCapture, request);
  const { captureId } = begun;
  const ending = new AbortController();
  const closed = AbortSignal.any([ending.signal, stopped]);
  try {
    show({ begun });
    const camera = await openCamera(run, begun, closed);
    const turnOff = (): void => camera.stream.getTracks().forEach((track) => track.stop());
    closed.addEventListener('abort', turnOff);
    if (closed.aborted) turnOff();
    closed.throwIfAborted();
    video.srcObject = camera.stream;
    show({ camera });
    await sendFrames(run, captureId, camera);
    return (await call(desktop.endCapture, { captureId, camera: camera.name })).outcome;
  } finally {
    if (!stopped.aborted) video.srcObject = null;
    ending.abort();
    call(desktop.abandonCapture, { captureId }).catch(() => undefined);
  }
}

import { atom } from 'jotai';
import type { BodyPart, CaptureProgress } from '#contract/platform/capture';
import { refusal, type ErrorName } from '#contract/platform/core';
import { t } from '#renderer/core';

export interface CameraChoice {
  id: string;
  name: string;
}

export interface OpenCamera extends CameraChoice {
  stream: MediaStream;
  isSimulated: boolean;
  /** A simulated person does as they are asked. */
  follow?(progress: CaptureProgress): void;
}

export interface SimulatedCamera extends CameraChoice {
  open(part: BodyPart, closed: AbortSignal): Pick<OpenCamera, 'stream' | 'follow'>;
}

/** Only the demo puts any here. */
export const simulatedCamerasAtom = atom<SimulatedCamera[]>([]);

const rememberedAs = 'camera';

export const rememberedCamera = (): string | undefined =>
  localStorage.getItem(rememberedAs) ?? undefined;

export const rememberCamera = (id: string): void => localStorage.setItem(rememberedAs, id);

const problems: Record<string, ErrorName | undefined> = {
  NotFoundError: 'cameraMissing',
  OverconstrainedError: 'cameraMissing',
  NotAllowedError: 'cameraRefused',
  SecurityError: 'cameraRefused',
};

/** The wanted camera if it is there, and otherwise any. */
export async function openRealCamera(wanted: string | undefined): Promise<OpenCamera> {
  const isThere = (await listRealCameras()).some(({ id }) => id === wanted);
  const video = {
    width: { ideal: 1280 },
    height: { ideal: 720 },
    deviceId: isThere ? { exact: wanted } : undefined,
  };
  const stream = await navigator.mediaDevices.getUserMedia({ video }).catch((error: unknown) => {
    throw refusal((error instanceof Error && problems[error.name]) || 'cameraBusy');
  });
  const [track] = stream.getVideoTracks();
  const name = track?.label.trim().slice(0, 200) || t('capture.camera');
  return { id: track?.getSettings().deviceId ?? '', name, stream, isSimulated: false };
}

/** Main tells their names only while a capture is open. */
export async function listRealCameras(): Promise<CameraChoice[]> {
  return (await navigator.mediaDevices.enumerateDevices())
    .filter(({ kind, deviceId }) => kind === 'videoinput' && deviceId)
    .map(({ deviceId, label }) => ({ id: deviceId, name: label || t('capture.camera') }));
}

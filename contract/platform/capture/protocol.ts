// What the window, main and the capture service say to each other during a capture.
import { z } from '#contract/platform/core';
import type { BiometricKind, BodyPart, HeadTurn } from './parts.ts';

/** The window scales a camera's picture down to this. */
export const longestFrameSide = 960;

/** Rows of RGBA, as the camera saw them, and so not mirrored. */
export interface Frame {
  width: number;
  height: number;
  pixels: Uint8Array;
}

const side = z.int().min(16).max(longestFrameSide);

export const frameSchema = z
  .strictObject({
    width: side,
    height: side,
    pixels: z.custom<Uint8Array>((value) => value instanceof Uint8Array),
  })
  .refine(({ width, height, pixels }) => pixels.length === width * height * 4);

/** Why a frame gives no sample. */
export type Finding =
  | 'noFace'
  | 'severalFaces'
  | 'lookStraight'
  | 'noHand'
  | 'severalHands'
  | 'openHand'
  | 'otherHand'
  | 'noTexture'
  | 'tooDark'
  | 'tooBright'
  | 'closer'
  | 'clipped'
  | 'holdStill';

/** What the identity service's challenge asks of a capture. */
export interface CapturePlan {
  /** Any one of these will do. They are all of one kind. */
  parts: BodyPart[];
  samples: number;
  turns: HeadTurn[];
}

export type CaptureProgress = { taken: number; needed: number } & (
  | { step: 'sampling'; finding: Finding | null }
  | { step: 'turning'; turn: HeadTurn | 'centre' }
  | { step: 'done' }
  | { step: 'notLive' }
);

/** It goes to main, and from there to the identity service. The window never has it. */
export interface CaptureResult {
  engine: string;
  part: BodyPart;
  samples: Uint8Array[];
  turns: HeadTurn[];
}

export interface CaptureCalls {
  checkConnection(kind: BiometricKind): { engine: string };
  begin(plan: CapturePlan): null;
  checkFrame(frame: Frame): CaptureProgress;
  checkLiveness(frame: Frame): CaptureProgress;
  /** Null unless the capture came to its end. Either way the service forgets it. */
  end(nothing: null): CaptureResult | null;
}

export type CaptureCall = keyof CaptureCalls;

export interface ToCaptureService {
  id: number;
  call: CaptureCall;
  input: Parameters<CaptureCalls[CaptureCall]>[0];
}

export type FromCaptureService = { id: number } & ({ output: unknown } | { fault: string });

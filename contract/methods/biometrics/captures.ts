import { bodyPart, headTurn } from '#contract/platform/capture';
import { line, z } from '#contract/platform/core';

export const challengeSeconds = 120;
export const enrolmentSamples = 3;
export const requestDigits = 4;

/** What the visitor's screen needs, once the operator has handed it over. */
export const biometricEnrolmentSchema = z.object({
  flowId: z.string(),
  fullName: z.string(),
  part: bodyPart,
  /** True when they have signed today's notice already. */
  hasConsent: z.boolean(),
});

export type BiometricEnrolment = z.infer<typeof biometricEnrolmentSchema>;

/** It fits one capture, at the station that asked for it. */
export const captureChallengeSchema = z.object({
  challengeId: z.string(),
  processType: z.enum(['enroll', 'verify']),
  parts: z.array(bodyPart),
  samples: z.int(),
  turns: z.array(headTurn),
  displayName: z.string(),
  /** The application, or the operator, that is waiting for it. */
  askedBy: z.string().nullable(),
});

export type CaptureChallenge = z.infer<typeof captureChallengeSchema>;

export const cameraName = line(200).min(1);

export const deviceDataSchema = z.strictObject({
  engine: line(60).min(1),
  camera: cameraName,
  part: bodyPart,
  samples: z.array(z.base64().max(20_000)).min(1).max(10),
  /** Those that the capture service saw the head make. */
  turns: z.array(headTurn).max(10),
});

export type DeviceData = z.infer<typeof deviceDataSchema>;

export const captureOutcome = z.object({
  /** `captured` is an enrolment that still needs its verification. */
  outcome: z.enum(['captured', 'enrolled', 'verified', 'deactivated']),
});

export type CaptureOutcome = z.infer<typeof captureOutcome>['outcome'];

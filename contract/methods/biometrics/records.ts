import { stationSchema } from '#contract/people/stations';
import { bodyPart } from '#contract/platform/capture';
import { language } from '#contract/platform/companies';
import { z } from '#contract/platform/core';

export const idleYears = 3;
export const longestConsentWording = 20_000;

export const consentDocumentSchema = z.object({
  language,
  /** Counts up for each language. The standard wording, before any change, is 1. */
  version: z.int(),
  /** As it is edited, with `{{company}}` in it. */
  wording: z.string(),
  /** As it is read and signed. */
  text: z.string(),
  isCustom: z.boolean(),
});

export type ConsentDocument = z.infer<typeof consentDocumentSchema>;

export const destructionReason = z.enum(['withdrawn', 'offboarded', 'idle', 'removed', 'replaced']);

export type DestructionReason = z.infer<typeof destructionReason>;

/** As they were named then, since these records outlive the person's account. */
const person = { uniqueUserId: z.string(), fullName: z.string(), userName: z.string() };

export const consentSchema = z.object({
  consentId: z.string(),
  ...person,
  language,
  version: z.int(),
  text: z.string(),
  /** The name as the person typed it. */
  signature: z.string(),
  signedAt: z.string(),
  /** Who handed them the screen. Null where they enrolled themselves. */
  operator: z.string().nullable(),
  station: z.string(),
  endedAt: z.string().nullable(),
  endedBecause: destructionReason.nullable(),
});

export type Consent = z.infer<typeof consentSchema>;

export const receiptSchema = z.object({
  receiptId: z.string(),
  ...person,
  part: bodyPart,
  engine: z.string(),
  enrolledAt: z.string(),
  destroyedAt: z.string(),
  destroyedBy: z.string(),
  reason: destructionReason,
});

export type Receipt = z.infer<typeof receiptSchema>;

export const biometricStatusSchema = z.object({
  rows: z.array(
    z.object({
      part: bodyPart,
      /** False for a kind that the company has turned off. */
      isAvailable: z.boolean(),
      pausedUntil: z.string().nullable(),
      enrolled: z
        .object({
          at: z.string(),
          engine: z.string(),
          deviceId: z.string(),
          camera: z.string(),
          lastUsedAt: z.string().nullable(),
          /** Unless it is used before then. */
          destroyAt: z.string(),
        })
        .nullable(),
    }),
  ),
  /** The one that is in force. */
  consent: consentSchema.nullable(),
  receipts: z.array(receiptSchema),
});

export type BiometricStatus = z.infer<typeof biometricStatusSchema>;

export const captureStationSchema = stationSchema.extend({
  /** Only an approved station can be. */
  isAllowed: z.boolean(),
  camera: z.string().nullable(),
  lastCaptureAt: z.string().nullable(),
});

export type CaptureStation = z.infer<typeof captureStationSchema>;

import type { BiometricKind } from '../parts.ts';

/**
 * Compares the samples that one engine makes. It needs no model, so the identity service can run it.
 * Its threshold is code, and no setting can loosen it.
 */
export interface Matcher {
  /** Stored with each template. Whatever changes the samples needs a new one. */
  engine: string;
  kind: BiometricKind;
  /** Two samples match when their distance is below this. */
  threshold: number;
  /** False for bytes that the engine could not have made from a good frame. */
  isSound(sample: Uint8Array): boolean;
  /** Prepares the template once, for however many samples it is held against. */
  distanceFrom(template: Uint8Array): (sample: Uint8Array) => number;
  templateOf(samples: Uint8Array[]): Uint8Array;
}

export function isMatch(matcher: Matcher, template: Uint8Array, sample: Uint8Array): boolean {
  return matcher.distanceFrom(template)(sample) < matcher.threshold;
}

export function allAgree(matcher: Matcher, samples: Uint8Array[]): boolean {
  return samples.every((sample, index) =>
    samples.slice(0, index).every((earlier) => isMatch(matcher, earlier, sample)),
  );
}

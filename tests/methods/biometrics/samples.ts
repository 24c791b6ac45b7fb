// Samples of the right shape for each matcher, made from a number that stands for a person.
import { seededNumbers } from '#internal/contract/hosting/demo/painter.ts';
import { faceMatcher, faceSample, palmMatcher } from '#contract/platform/capture';

export function faceOf(who, { offBy = 0 } = {}) {
  const next = seededNumbers(who);
  const embedding = Array.from({ length: 128 }, () => (next() - 0.5) * 0.42);
  return faceSample(embedding.with(0, embedding[0] + offBy));
}

export function palmOf(who) {
  const next = seededNumbers(who);
  return Uint8Array.from({ length: 64 * 64 }, () => Math.floor(next() * 6));
}

export const base64 = (sample) => Buffer.from(sample).toString('base64');

/** What a station sends when `who` does all that a challenge asks. */
export function deviceDataFor({ parts: [part], samples, turns }, who) {
  const [{ engine }, sample] =
    part === 'face' ? [faceMatcher, faceOf(who)] : [palmMatcher, palmOf(who)];
  return {
    engine,
    camera: 'Desk camera',
    part,
    samples: Array(samples).fill(base64(sample)),
    turns,
  };
}

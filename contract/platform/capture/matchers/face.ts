import type { Matcher } from './matcher.ts';

const dimensions = 128;

/** Each dimension is a little-endian 32-bit float. */
export function faceSample(embedding: ArrayLike<number>): Uint8Array {
  const view = new DataView(new ArrayBuffer(dimensions * 4));
  for (let at = 0; at < dimensions; at += 1) view.setFloat32(at * 4, embedding[at] ?? NaN, true);
  return new Uint8Array(view.buffer);
}

function embeddingOf({ buffer, byteOffset, byteLength }: Uint8Array): number[] {
  const view = new DataView(buffer, byteOffset, byteLength);
  return Array.from({ length: dimensions }, (_, at) => view.getFloat32(at * 4, true));
}

export const faceMatcher: Matcher = {
  engine: 'dlib-resnet-1',
  kind: 'face',
  // The customary 0.6 lets in up to one stranger in fifty.
  threshold: 0.45,

  isSound(sample) {
    if (sample.length !== dimensions * 4) return false;
    const length = Math.hypot(...embeddingOf(sample));
    return length > 0.8 && length < 2.5;
  },

  distanceFrom(template) {
    const known = embeddingOf(template);
    return (sample) =>
      Math.hypot(...embeddingOf(sample).map((value, at) => value - (known[at] ?? NaN)));
  },

  templateOf(samples) {
    const embeddings = samples.map(embeddingOf);
    const meanAt = (_: unknown, at: number): number =>
      embeddings.reduce((sum, embedding) => sum + (embedding[at] ?? NaN), 0) / samples.length;
    return faceSample(Array.from({ length: dimensions }, meanAt));
  },
};

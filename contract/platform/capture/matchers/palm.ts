// A sample is a competitive code: for each cell of a square, which of six line directions is strongest.
import type { Matcher } from './matcher.ts';

export const palmCodeSide = 64;
export const lineDirections = 6;

const side = palmCodeSide;
const block = 16;
const wholeReach = 8;
const blockReach = 2;
const blockCorners = [0, 1, 2].flatMap((row) =>
  [0, 1, 2].map((column) => ({ x: wholeReach + column * block, y: wholeReach + row * block })),
);

/** Three bits for each direction, such that two differ in as many bits as they are steps apart. */
const bitsOf = [0b000, 0b001, 0b011, 0b111, 0b110, 0b100];
const run = 8;
const bitsCompared = blockCorners.length * block * block * 3;

/** For each cell, its bits and those of the next seven, so that one XOR compares eight cells. */
function runsOf(code: Uint8Array): Int32Array {
  const runs = new Int32Array(code.length);
  let bits = 0;
  for (let at = code.length - 1; at >= 0; at -= 1) {
    bits = ((bits << 3) | (bitsOf[code[at] ?? 0] ?? 0)) & 0xff_ffff;
    runs[at] = bits;
  }
  return runs;
}

function countBits(word: number): number {
  const pairs = word - ((word >> 1) & 0x5555_5555);
  const nibbles = (pairs & 0x3333_3333) + ((pairs >> 2) & 0x3333_3333);
  return Math.imul((nibbles + (nibbles >> 4)) & 0x0f0f_0f0f, 0x0101_0101) >> 24;
}

interface Offset {
  x: number;
  y: number;
}

function offsetsWithin(reach: number): Offset[] {
  const steps = Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
  return steps.flatMap((y) => steps.map((x) => ({ x, y })));
}

const wholeShifts = offsetsWithin(wholeReach);
const blockShifts = offsetsWithin(blockReach);

function blockDifference(
  known: Int32Array,
  shown: Int32Array,
  corner: Offset,
  x: number,
  y: number,
): number {
  if (Math.min(corner.x + x, corner.y + y) < 0) return Infinity;
  if (Math.max(corner.x + x, corner.y + y) > side - block) return Infinity;
  const shift = y * side + x;
  let bits = 0;
  for (let row = 0, at = corner.y * side + corner.x; row < block; row += 1, at += side) {
    bits += countBits((known[at] ?? 0) ^ (shown[at + shift] ?? 0));
    bits += countBits((known[at + run] ?? 0) ^ (shown[at + run + shift] ?? 0));
  }
  return bits;
}

/** The mean angle between two codes' lines, from 0 to 1, where they fit best. */
function angularDistance(known: Int32Array, shown: Int32Array): number {
  let best = { bits: Infinity, x: 0, y: 0 };
  for (const { x, y } of wholeShifts) {
    let bits = 0;
    for (const corner of blockCorners) bits += blockDifference(known, shown, corner, x, y);
    if (bits < best.bits) best = { bits, x, y };
  }
  // Skin stretches, so each block may then move a little by itself.
  let bits = 0;
  for (const corner of blockCorners) {
    bits += Math.min(
      ...blockShifts.map(({ x, y }) =>
        blockDifference(known, shown, corner, best.x + x, best.y + y),
      ),
    );
  }
  return bits / bitsCompared;
}

export const palmMatcher: Matcher = {
  engine: 'palm-compcode-1',
  kind: 'palm',
  threshold: 0.3,

  isSound(sample) {
    if (sample.length !== side * side || sample.some((line) => line >= lineDirections))
      return false;
    // A flat region has one direction nearly everywhere, and any two of those would match.
    return bitsOf.every(
      (_, direction) => sample.filter((line) => line === direction).length < sample.length * 0.6,
    );
  },

  distanceFrom(template) {
    const known = runsOf(template);
    return (sample) => angularDistance(known, runsOf(sample));
  },

  /** Directions have no mean, so this is the sample that is nearest to the others. */
  templateOf(samples) {
    const spreads = samples.map((candidate) =>
      samples.map(this.distanceFrom(candidate)).reduce((sum, distance) => sum + distance),
    );
    return samples[spreads.indexOf(Math.min(...spreads))] ?? new Uint8Array();
  },
};

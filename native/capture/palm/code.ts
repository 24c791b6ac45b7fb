// The competitive code of a palm: which of six Gabor filters finds the darkest line at each cell.
import * as tf from '@tensorflow/tfjs';
import { lineDirections, palmCodeSide } from '#contract/platform/capture';

const stride = 2;
export const regionSize = palmCodeSide * stride;

const gabor = { reach: 10, wavelength: 12, sigmaAcross: 3, sigmaAlong: 6 };
const width = 2 * gabor.reach + 1;

/** It has no mean, so light does not matter, and it answers a wave with that wave's height. */
function filterFor(direction: number): number[] {
  const angle = (direction * Math.PI) / lineDirections;
  const cells = Array.from({ length: width * width }, (_, at) => {
    const [x, y] = [(at % width) - gabor.reach, Math.floor(at / width) - gabor.reach];
    const across = x * Math.cos(angle) + y * Math.sin(angle);
    const along = y * Math.cos(angle) - x * Math.sin(angle);
    return {
      weight: Math.exp(-((across / gabor.sigmaAcross) ** 2 + (along / gabor.sigmaAlong) ** 2) / 2),
      wave: Math.cos((2 * Math.PI * across) / gabor.wavelength),
    };
  });
  const total = (part: (cell: (typeof cells)[number]) => number): number =>
    cells.reduce((sum, cell) => sum + part(cell), 0);
  const mean = total(({ weight, wave }) => weight * wave) / cells.length;
  const gain = total(({ weight, wave }) => (weight * wave - mean) * wave);
  return cells.map(({ weight, wave }) => (weight * wave - mean) / gain);
}

const filters = Array.from({ length: lineDirections }, (_, direction) => filterFor(direction));
const bank = Float32Array.from(
  { length: width * width * lineDirections },
  (_, at) => filters[at % lineDirections]?.[Math.floor(at / lineDirections)] ?? 0,
);

function responsesTo(grey: Float32Array): Float32Array {
  return tf.tidy(() => {
    const margin: [number, number] = [gabor.reach, gabor.reach];
    const region = tf.tensor3d(grey, [regionSize, regionSize, 1]);
    const padded = tf.mirrorPad(region, [margin, margin, [0, 0]], 'reflect');
    const kernel = tf.tensor4d(bank, [width, width, 1, lineDirections]);
    return tf.conv2d(padded, kernel, stride, 'valid').dataSync<'float32'>();
  });
}

/** `lineDepth`, in grey levels, is what the clearest tenth of the middle's cells reach. */
export function codeOf(grey: Float32Array): { code: Uint8Array; lineDepth: number } {
  const responses = responsesTo(grey);
  const code = new Uint8Array(palmCodeSide ** 2);
  const depths: number[] = [];
  // Near the edge a filter may be answering to the hand's outline.
  const isInMiddle = (index: number): boolean => Math.abs(index / palmCodeSide - 0.5) < 0.3;
  for (let at = 0; at < code.length; at += 1) {
    let [darkest, lightest] = [Infinity, -Infinity];
    for (let direction = 0; direction < lineDirections; direction += 1) {
      const response = responses[at * lineDirections + direction] ?? 0;
      if (response < darkest) [darkest, code[at]] = [response, direction];
      lightest = Math.max(lightest, response);
    }
    if (isInMiddle(at % palmCodeSide) && isInMiddle(at / palmCodeSide))
      depths.push(lightest - darkest);
  }
  const sorted = Float32Array.from(depths).sort();
  return { code, lineDepth: sorted[Math.floor(sorted.length * 0.9)] ?? 0 };
}

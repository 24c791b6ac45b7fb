import type { Frame } from '#contract/platform/capture';
import type { Placement } from './geometry.ts';

export interface CutOut {
  size: number;
  /** From 0 to 255, and black beyond the frame. */
  rgb: Float32Array;
  /** The share of it that lies beyond the frame. */
  outside: number;
}

const mostTaps = 4;

/** Adds the colour at a point, blended from its four pixels. False beyond the frame. */
function addColour(
  { width, height, pixels }: Frame,
  x: number,
  y: number,
  rgb: Float32Array,
  at: number,
  weight: number,
): boolean {
  if (!(x >= 0 && y >= 0 && x <= width && y <= height)) return false;
  const column = Math.min(Math.max(x - 0.5, 0), width - 1.001);
  const row = Math.min(Math.max(y - 0.5, 0), height - 1.001);
  const right = column - (column | 0);
  const lower = (row - (row | 0)) * weight;
  const upper = weight - lower;
  const above = ((row | 0) * width + (column | 0)) * 4;
  const below = above + width * 4;
  for (let channel = 0; channel < 3; channel += 1) {
    const top = pixels[above + channel] ?? 0;
    const bottom = pixels[below + channel] ?? 0;
    rgb[at + channel] =
      (rgb[at + channel] ?? 0) +
      upper * (top + right * ((pixels[above + 4 + channel] ?? 0) - top)) +
      lower * (bottom + right * ((pixels[below + 4 + channel] ?? 0) - bottom));
  }
  return true;
}

/**
 * A square of a frame, turned and scaled. `isFine` averages all that a pixel covers, or fine lines
 * would come and go with the slightest shift. Models that only look for landmarks need not pay for that.
 */
export function cutOut(
  frame: Frame,
  { origin, across, down }: Placement,
  size: number,
  { isFine = false } = {},
): CutOut {
  const scale = Math.hypot(across.x, across.y);
  const taps = isFine ? Math.min(Math.max(Math.round(scale), 1), mostTaps) : 1;
  const rgb = new Float32Array(size * size * 3);
  const weight = 1 / (taps * taps);
  let missed = 0;
  for (let row = 0; row < size * taps; row += 1) {
    const v = (row + 0.5) / taps;
    for (let column = 0; column < size * taps; column += 1) {
      const u = (column + 0.5) / taps;
      const x = origin.x + u * across.x + v * down.x;
      const y = origin.y + u * across.y + v * down.y;
      if (!addColour(frame, x, y, rgb, ((v | 0) * size + (u | 0)) * 3, weight)) missed += 1;
    }
  }
  return { size, rgb, outside: missed / (size * taps) ** 2 };
}

export function greyOf({ size, rgb }: CutOut): Float32Array {
  const grey = new Float32Array(size * size);
  for (let at = 0; at < grey.length; at += 1) {
    grey[at] =
      0.299 * (rgb[at * 3] ?? 0) + 0.587 * (rgb[at * 3 + 1] ?? 0) + 0.114 * (rgb[at * 3 + 2] ?? 0);
  }
  return grey;
}

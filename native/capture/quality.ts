import type { Finding, Frame } from '#contract/platform/capture';

/** It goes by the brightest parts, so that dark skin in good light is not taken for bad light. */
export function exposureOf(grey: ArrayLike<number>): Extract<Finding, `too${string}`> | null {
  let [lit, burnt] = [0, 0];
  for (let at = 0; at < grey.length; at += 1) {
    const value = grey[at] ?? 0;
    if (value > 45) lit += 1;
    if (value > 250) burnt += 1;
  }
  if (lit < grey.length * 0.05) return 'tooDark';
  return burnt > grey.length * 0.6 ? 'tooBright' : null;
}

/** Tells an empty scene from an unlit one. */
export function isDark({ pixels }: Frame): boolean {
  const everyNthPixel = 61;
  const greens = Array.from(
    { length: pixels.length / 4 / everyNthPixel },
    (_, index) => pixels[index * everyNthPixel * 4 + 1] ?? 0,
  );
  return exposureOf(greens) === 'tooDark';
}

/** How much the middle of a square differs from its neighbours `reach` pixels away, on average. */
export function detailOf(grey: Float32Array, size: number, reach: number): number {
  const [from, to] = [Math.round(size * 0.2), Math.round(size * 0.8)];
  let sum = 0;
  for (let row = from; row < to; row += 1) {
    for (let at = row * size + from; at < row * size + to; at += 1) {
      const beside = (grey[at - reach] ?? 0) + (grey[at + reach] ?? 0);
      const aboveAndBelow = (grey[at - reach * size] ?? 0) + (grey[at + reach * size] ?? 0);
      sum += Math.abs((grey[at] ?? 0) - (beside + aboveAndBelow) / 4);
    }
  }
  return sum / (to - from) ** 2;
}

/** Fine detail against coarse, which light and skin change little and blur does. */
export function sharpnessOf(grey: Float32Array, size: number): number {
  return detailOf(grey, size, 1) / detailOf(grey, size, 4);
}

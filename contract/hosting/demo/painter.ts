// Just enough drawing for the demo's simulated camera. It needs no canvas, so tests can use it too.
import type { Frame } from '#contract/platform/capture';

export type Colour = readonly [red: number, green: number, blue: number];
export type Spot = readonly [x: number, y: number];

/** Where a drawing's origin lies in the frame, and how large and how turned it is. */
export interface Pose {
  x: number;
  y: number;
  /** Pixels for each of the drawing's units. */
  scale: number;
  angle: number;
  isMirrored?: boolean;
}

interface Ink {
  opacity?: number;
  /** How wide the edge is, in the drawing's units. */
  blur?: number;
}

export function blankFrame(width: number, height: number, colour: Colour = [208, 213, 219]): Frame {
  const pixels = new Uint8Array(width * height * 4);
  new Uint32Array(pixels.buffer).fill(
    new Uint32Array(Uint8Array.of(...colour, 255).buffer)[0] ?? 0,
  );
  return { width, height, pixels };
}

/** The same numbers, from 0 to 1, for the same seed. */
export function seededNumbers(seed: number): () => number {
  let count = 0;
  return () => {
    const wave = Math.sin(seed * 91.7 + (count += 1) * 12.9898) * 43_758.5453;
    return wave - Math.floor(wave);
  };
}

export const shade = ([red, green, blue]: Colour, by: number): Colour => [
  Math.min(red * by, 255),
  Math.min(green * by, 255),
  Math.min(blue * by, 255),
];

export class Painter {
  readonly #frame: Frame;
  readonly #pose: Pose;

  constructor(frame: Frame, pose: Pose) {
    this.#frame = frame;
    this.#pose = pose;
  }

  oval([x, y]: Spot, [wide, tall]: Spot, colour: Colour, ink: Ink = {}): void {
    const beyondEdge = (u: number, v: number): number =>
      (Math.sqrt(((u - x) / wide) ** 2 + ((v - y) / tall) ** 2) - 1) * Math.min(wide, tall);
    this.#fill(
      [x, y],
      Math.max(wide, tall) * (1 + (ink.blur ?? 0) / Math.min(wide, tall)),
      beyondEdge,
      colour,
      ink,
    );
  }

  /** A line with round ends, through each of the spots. */
  line(spots: Spot[], width: number, colour: Colour, ink: Ink = {}): void {
    for (const [index, [x, y]] of spots.entries()) {
      const [toX, toY] = spots[index + 1] ?? [];
      if (toX === undefined || toY === undefined) return;
      const [dx, dy] = [toX - x, toY - y];
      const beyondEdge = (u: number, v: number): number => {
        const along = ((u - x) * dx + (v - y) * dy) / (dx * dx + dy * dy);
        const share = Math.min(Math.max(along, 0), 1);
        return Math.sqrt((u - x - share * dx) ** 2 + (v - y - share * dy) ** 2) - width / 2;
      };
      const radius = Math.hypot(dx, dy) / 2 + width + (ink.blur ?? 0);
      this.#fill([x + dx / 2, y + dy / 2], radius, beyondEdge, colour, ink);
    }
  }

  #fill(
    centre: Spot,
    radius: number,
    beyondEdge: (u: number, v: number) => number,
    colour: Colour,
    { opacity = 1, blur = 0 }: Ink,
  ): void {
    const { width, height, pixels } = this.#frame;
    const { x, y, scale, angle, isMirrored } = this.#pose;
    const [cos, sin, mirror] = [Math.cos(angle), Math.sin(angle), isMirrored ? -1 : 1];
    const midX = x + scale * (centre[0] * mirror * cos - centre[1] * sin);
    const midY = y + scale * (centre[0] * mirror * sin + centre[1] * cos);
    const reach = radius * scale + 1;
    const edge = Math.max(blur, 1 / scale);
    const [left, right] = [Math.max(Math.floor(midX - reach), 0), Math.min(midX + reach, width)];
    const [top, bottom] = [Math.max(Math.floor(midY - reach), 0), Math.min(midY + reach, height)];
    for (let row = top; row < bottom; row += 1) {
      for (let column = left; column < right; column += 1) {
        const u = (((column - x) * cos + (row - y) * sin) * mirror) / scale;
        const v = ((row - y) * cos - (column - x) * sin) / scale;
        const cover = Math.min(0.5 - beyondEdge(u, v) / edge, 1) * opacity;
        for (let channel = 0; cover > 0 && channel < 3; channel += 1) {
          const at = (row * width + column) * 4 + channel;
          pixels[at] = Math.round((pixels[at] ?? 0) * (1 - cover) + (colour[channel] ?? 0) * cover);
        }
      }
    }
  }
}

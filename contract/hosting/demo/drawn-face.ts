import type { Frame } from '#contract/platform/capture';
import { Painter, shade, type Colour, type Pose, type Spot } from './painter.ts';

interface Looks {
  skin: Colour;
  hair: Colour;
  iris: Colour;
  lips: Colour;
  /** These are against an average face's, which has 1 for each. */
  breadth: number;
  eyes: number;
  nose: number;
  mouth: number;
  brows: number;
  hasBeard: boolean;
  hasLongHair: boolean;
}

/** Two people who do not exist, and whom the matcher tells apart. */
const looks = {
  first: {
    skin: [236, 192, 166],
    hair: [150, 92, 44],
    iris: [70, 120, 150],
    lips: [196, 84, 96],
    breadth: 0.95,
    eyes: 1.15,
    nose: 0.85,
    mouth: 1,
    brows: 0.6,
    hasBeard: false,
    hasLongHair: true,
  },
  second: {
    skin: [150, 102, 72],
    hair: [24, 20, 18],
    iris: [48, 30, 20],
    lips: [122, 68, 62],
    breadth: 1.06,
    eyes: 0.85,
    nose: 1.3,
    mouth: 1.15,
    brows: 1.5,
    hasBeard: true,
    hasLongHair: false,
  },
} satisfies Record<string, Looks>;

export interface DrawnFace extends Partial<Pose> {
  who: keyof typeof looks;
  /** In radians, to the person's own left. */
  turn?: number;
  isSmiling?: boolean;
}

/** Where a point of the head shows once that is turned. `depth` is towards the camera. */
type Turned = (x: number, y: number, depth: number) => Spot;

function drawHead(painter: Painter, at: Turned, { skin, hair, breadth, ...look }: Looks): void {
  if (look.hasLongHair) painter.oval(at(0, 0.1, -0.2), [1.02, 1.35], hair, { blur: 0.04 });
  painter.oval([0, 2.15], [1.75, 0.85], [52, 110, 132]);
  painter.line(
    [
      [0, 0.6],
      [0, 1.25],
    ],
    0.8,
    shade(skin, 0.8),
  );
  painter.oval(at(0, -0.42, -0.05), [0.84 * breadth, 0.78], hair, { blur: 0.04 });
  for (const side of [-1, 1])
    painter.oval(at(side * 0.75 * breadth, 0.08, -0.05), [0.09, 0.19], shade(skin, 0.85));
  painter.oval(at(0, 0.08, 0.15), [0.74 * breadth, 1], shade(skin, 0.86));
  painter.oval(at(0, 0.03, 0.35), [0.56 * breadth, 0.8], skin, { blur: 0.3 });
  if (look.hasBeard)
    painter.oval(at(0, 0.74, 0.45), [0.48, 0.36], hair, { blur: 0.12, opacity: 0.8 });
  painter.oval(at(0, -0.87, 0.2), [0.6 * breadth, 0.24], hair, { blur: 0.04 });
}

function drawEyes(painter: Painter, at: Turned, { skin, hair, iris, eyes, brows }: Looks): void {
  for (const side of [-1, 1]) {
    const on = (x: number, y: number): Spot => at(side * (0.32 + x), y - 0.08, 0.55 - x * 0.4);
    const lid = [on(-0.145, 0.015), on(-0.07, -0.05 * eyes), on(0.05, -0.055 * eyes), on(0.15, 0)];
    painter.oval(on(0, -0.02), [0.21, 0.13], shade(skin, 0.72), { blur: 0.14, opacity: 0.8 });
    painter.oval(on(0, 0), [0.14, 0.055 * eyes], [236, 230, 226]);
    painter.oval(on(0, 0), [0.06, 0.056 * eyes], iris);
    painter.oval(on(0, 0), [0.026, 0.026], [12, 10, 10]);
    painter.line(lid, 0.024, [44, 28, 24]);
    painter.line([on(-0.16, -0.17), on(0.04, -0.21), on(0.2, -0.15)], 0.05 * brows, hair, {
      blur: 0.03,
    });
  }
}

function drawNose(painter: Painter, at: Turned, { skin, nose }: Looks): void {
  painter.oval(at(0, 0.35, 0.8), [0.16 * nose, 0.07], shade(skin, 0.66), { blur: 0.08 });
  for (const side of [-1, 1]) {
    const flank = [at(side * 0.08, -0.05, 0.62), at(side * 0.14 * nose, 0.29, 0.7)];
    painter.line(flank, 0.05, shade(skin, 0.76), { blur: 0.08, opacity: 0.8 });
    painter.oval(at(side * 0.075 * nose, 0.345, 0.78), [0.04 * nose, 0.022], shade(skin, 0.3), {
      blur: 0.02,
    });
  }
  painter.line([at(0, -0.08, 0.7), at(0, 0.25, 0.95)], 0.08, shade(skin, 1.08), { blur: 0.07 });
  painter.oval(at(0, 0.26, 0.95), [0.085 * nose, 0.07], shade(skin, 1.05), { blur: 0.05 });
}

function drawMouth(painter: Painter, at: Turned, { lips, mouth }: Looks, lift: number): void {
  const corner = (side: number): Spot => at(side * 0.25 * mouth, 0.6 - lift, 0.54);
  const inner = (side: number): Spot => at(side * 0.1, 0.61, 0.68);
  painter.oval(at(0, 0.585, 0.66), [0.22 * mouth, 0.045], shade(lips, 0.85), { blur: 0.02 });
  painter.oval(at(0, 0.645, 0.66), [0.19 * mouth, 0.06], lips, { blur: 0.02 });
  painter.line([corner(-1), inner(-1), inner(1), corner(1)], 0.018, shade(lips, 0.4));
}

export function drawFace(frame: Frame, { who, turn = 0, isSmiling, ...pose }: DrawnFace): Frame {
  const painter = new Painter(frame, {
    x: frame.width / 2,
    y: frame.height * 0.48,
    scale: frame.height * 0.27,
    angle: 0,
    ...pose,
  });
  const at: Turned = (x, y, depth) => [x * Math.cos(turn) + depth * Math.sin(turn), y];
  drawHead(painter, at, looks[who]);
  drawEyes(painter, at, looks[who]);
  drawNose(painter, at, looks[who]);
  drawMouth(painter, at, looks[who], isSmiling ? 0.035 : 0);
  return frame;
}

import type { Frame } from '#contract/platform/capture';
import { Painter, seededNumbers, shade, type Colour, type Pose, type Spot } from './painter.ts';

export interface DrawnHand extends Partial<Pose> {
  /** Decides the creases. With null the palm has none. */
  seed: number | null;
  isRight?: boolean;
}

const skin: Colour = [224, 172, 142];

interface Finger {
  joints: [Spot, Spot, Spot];
  width: number;
}

/** Of a left palm, in palm lengths from its middle: where each begins, bends and ends. */
const fingers: Finger[] = [
  {
    joints: [
      [-0.22, 0.3],
      [-0.58, 0.02],
      [-0.82, -0.26],
    ],
    width: 0.25,
  },
  {
    joints: [
      [-0.29, -0.36],
      [-0.38, -0.85],
      [-0.44, -1.22],
    ],
    width: 0.2,
  },
  {
    joints: [
      [-0.07, -0.42],
      [-0.08, -0.95],
      [-0.08, -1.36],
    ],
    width: 0.2,
  },
  {
    joints: [
      [0.14, -0.38],
      [0.21, -0.88],
      [0.26, -1.25],
    ],
    width: 0.19,
  },
  {
    joints: [
      [0.33, -0.26],
      [0.47, -0.66],
      [0.57, -0.95],
    ],
    width: 0.17,
  },
];

function drawCreases(painter: Painter, seed: number): void {
  const next = seededNumbers(seed);
  for (let crease = 0; crease < 150; crease += 1) {
    let [x, y, heading] = [next() * 0.8 - 0.39, next() * 0.95 - 0.45, next() * 2 * Math.PI];
    const bend = next() - 0.5;
    const spots: Spot[] = [];
    while (spots.length < 5 && Math.abs(x - 0.01) < 0.41 && Math.abs(y) < 0.5) {
      spots.push([x, y]);
      heading += bend * 0.5;
      [x, y] = [x + Math.cos(heading) * 0.05, y + Math.sin(heading) * 0.05];
    }
    painter.line(spots, 0.012, shade(skin, 0.7), { opacity: 0.12 + next() * 0.2 });
  }
}

export function drawHand(frame: Frame, { seed, isRight = false, ...pose }: DrawnHand): Frame {
  const painter = new Painter(frame, {
    x: frame.width / 2,
    y: frame.height * 0.66,
    scale: frame.height * 0.4,
    angle: 0,
    isMirrored: isRight,
    ...pose,
  });
  // The outline first, so that the hand stands out from a pale ground.
  for (const [colour, extra] of [
    [shade(skin, 0.75), 0.02],
    [skin, 0],
  ] as const) {
    painter.line(
      [
        [0.02, 0.4],
        [0.02, 1.2],
      ],
      0.56 + extra,
      colour,
    );
    painter.line(
      [
        [-0.12, -0.2],
        [-0.06, 0.22],
        [0.1, 0.22],
        [0.14, -0.15],
      ],
      0.62 + extra,
      colour,
    );
    for (const { joints, width } of fingers) painter.line(joints, width + extra, colour);
  }
  for (const {
    joints: [, [x, y], [tipX, tipY]],
    width,
  } of fingers) {
    const length = Math.hypot(tipX - x, tipY - y);
    const [dx, dy] = [((y - tipY) / length) * width * 0.4, ((tipX - x) / length) * width * 0.4];
    for (const share of [0, 0.55]) {
      const [atX, atY] = [x + (tipX - x) * share, y + (tipY - y) * share];
      painter.line(
        [
          [atX - dx, atY - dy],
          [atX + dx, atY + dy],
        ],
        0.012,
        shade(skin, 0.8),
      );
    }
  }
  if (seed !== null) drawCreases(painter, seed);
  return frame;
}

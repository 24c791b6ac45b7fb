export interface Point {
  x: number;
  y: number;
}

/** Where a cut-out lies in a frame: its corner, and the steps that one of its pixels makes. */
export interface Placement {
  origin: Point;
  across: Point;
  down: Point;
}

export const between = (from: Point, to: Point): Point => ({ x: to.x - from.x, y: to.y - from.y });

export const distance = (from: Point, to: Point): number =>
  Math.hypot(to.x - from.x, to.y - from.y);

export const cross = (first: Point, second: Point): number =>
  first.x * second.y - first.y * second.x;

/** Clockwise from the x axis, since y points down. */
export const angleOf = ({ x, y }: Point): number => Math.atan2(y, x);

export function centreOf(points: Point[]): Point {
  const sum = points.reduce((total, { x, y }) => ({ x: total.x + x, y: total.y + y }));
  return { x: sum.x / points.length, y: sum.y / points.length };
}

export function place({ origin, across, down }: Placement, { x, y }: Point): Point {
  return { x: origin.x + x * across.x + y * down.x, y: origin.y + x * across.y + y * down.y };
}

export type Axes = [across: Point, down: Point];

/** How much one pair of axes is squeezed against another, whatever its size and angle. 1 is not at all. */
export function squeezeBetween([across, down]: Axes, [nowAcross, nowDown]: Axes): number {
  // The map from the first pair to the second, as a part that only turns and a part that only distorts.
  const x = {
    x: nowAcross.x * down.y - nowDown.x * across.y,
    y: nowAcross.y * down.y - nowDown.y * across.y,
  };
  const y = {
    x: nowDown.x * across.x - nowAcross.x * down.x,
    y: nowDown.y * across.x - nowAcross.y * down.x,
  };
  const turning = Math.hypot(x.x + y.y, x.y - y.x);
  const distorting = Math.hypot(x.x - y.y, x.y + y.x);
  return (turning - distorting) / (turning + distorting);
}

export interface Square {
  centre: Point;
  /** In the frame's pixels. */
  side: number;
  angle: number;
}

export function placementOf({ centre, side, angle }: Square, size: number): Placement {
  const across = { x: (Math.cos(angle) * side) / size, y: (Math.sin(angle) * side) / size };
  const centred = { origin: centre, across, down: { x: -across.y, y: across.x } };
  return { ...centred, origin: place(centred, { x: -size / 2, y: -size / 2 }) };
}

/** The smallest square at this angle that holds the points, made larger by `margin` times. */
export function squareAround(points: Point[], angle: number, margin: number): Square {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const span = (values: number[]): { middle: number; length: number } => {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, length: high - low };
  };
  const across = span(points.map(({ x, y }) => x * cos + y * sin));
  const down = span(points.map(({ x, y }) => y * cos - x * sin));
  return {
    centre: {
      x: across.middle * cos - down.middle * sin,
      y: across.middle * sin + down.middle * cos,
    },
    side: Math.max(across.length, down.length) * margin,
    angle,
  };
}

/** The turn, scale and shift that best take each point of a layout to where it was seen. */
export function fitSimilarity(pairs: [layout: Point, seen: Point][]): Placement {
  const layoutCentre = centreOf(pairs.map(([layout]) => layout));
  const seenCentre = centreOf(pairs.map(([, seen]) => seen));
  let [along, turned, spread] = [0, 0, 0];
  for (const [layout, seen] of pairs) {
    const [from, to] = [between(layoutCentre, layout), between(seenCentre, seen)];
    along += from.x * to.x + from.y * to.y;
    turned += cross(from, to);
    spread += from.x ** 2 + from.y ** 2;
  }
  const across = { x: along / spread, y: turned / spread };
  const centred = { origin: seenCentre, across, down: { x: -across.y, y: across.x } };
  return { ...centred, origin: place(centred, { x: -layoutCentre.x, y: -layoutCentre.y }) };
}

/** A model's landmarks, which come as x, y and depth in the cut-out's pixels. */
export class Landmarks {
  readonly all: Point[];

  constructor(values: Float32Array, placement: Placement) {
    this.all = Array.from({ length: values.length / 3 }, (_, index) =>
      place(placement, { x: values[index * 3] ?? NaN, y: values[index * 3 + 1] ?? NaN }),
    );
  }

  at(index: number): Point {
    const point = this.all[index];
    if (!point) throw new Error(`The model gave no landmark ${index}.`);
    return point;
  }
}

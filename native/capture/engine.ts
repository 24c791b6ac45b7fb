import type { BodyPart, Finding, Frame, Matcher } from '#contract/platform/capture';
import type { Axes, Point } from './geometry.ts';

/** One face or hand, as an engine found it. */
export interface Sighting {
  part: BodyPart;
  sample: Uint8Array;
  centre: Point;
  /** Some measure of it in pixels, against which a movement is judged. */
  size: number;
  /** How far a head is turned to its owner's left. About 0.1 is fifteen degrees. */
  turn: number;
  /** Of a face: from eye to eye, and from the eyes to the mouth. */
  axes?: Axes;
}

/** A turned head has both: it is no good as a sample, but can be followed. */
export type Inspection =
  { finding: null; sighting: Sighting } | { finding: Finding; sighting?: Sighting };

/** Turns frames into findings and samples. It keeps nothing from one frame to the next. */
export interface Engine {
  matcher: Matcher;
  inspect(frame: Frame): Inspection;
}

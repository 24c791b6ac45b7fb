import { palmMatcher, type Frame } from '#contract/platform/capture';
import { cutOut, greyOf } from '../cut-out.ts';
import type { Engine, Inspection } from '../engine.ts';
import { between, cross, distance, fitSimilarity, place, type Placement } from '../geometry.ts';
import { loadGraph } from '../models.ts';
import { exposureOf, isDark, sharpnessOf } from '../quality.ts';
import { codeOf, regionSize } from './code.ts';
import { findHand, handPoints, hasAnotherHand, type Hand } from './find-hand.ts';

const limits = {
  /** Of the region, in the frame. */
  narrowestPx: 90,
  outside: 0.02,
  sharpness: 0.13,
  lineDepth: 1.8,
};

/** A left palm with its fingers up, in palm lengths from the wrist. A right one is mirrored to it. */
const layout = [
  { point: handPoints.wrist, x: 0, y: 0 },
  { point: handPoints.index, x: -0.23, y: -0.98 },
  { point: handPoints.middle, x: 0, y: -1 },
  { point: handPoints.ring, x: 0.21, y: -0.93 },
  { point: handPoints.little, x: 0.4, y: -0.8 },
];

/** The middle of the palm, clear of the hand's outline, which all hands have in common. */
const region = { left: -0.3, top: -0.92, side: 0.72 };

function isRightPalm({ landmarks }: Hand): boolean {
  const fromWrist = (point: number) => between(landmarks.at(handPoints.wrist), landmarks.at(point));
  return cross(fromWrist(handPoints.index), fromWrist(handPoints.little)) < 0;
}

export function isOpen({ landmarks }: Pick<Hand, 'landmarks'>): boolean {
  const reach = (point: number): number =>
    distance(landmarks.at(handPoints.wrist), landmarks.at(point));
  const { index, middle, ring, little } = handPoints;
  const bent = [index, middle, ring, little].filter(
    (knuckle) => reach(knuckle + 3) < reach(knuckle) * 1.25,
  );
  return bent.length === 0;
}

function regionOf(hand: Hand): Placement {
  const mirror = isRightPalm(hand) ? -1 : 1;
  const palm = fitSimilarity(
    layout.map(({ point, x, y }) => [{ x: x * mirror, y }, hand.landmarks.at(point)]),
  );
  const step = region.side / regionSize;
  return {
    origin: place(palm, { x: region.left * mirror, y: region.top }),
    across: { x: palm.across.x * step * mirror, y: palm.across.y * step * mirror },
    down: { x: palm.down.x * step, y: palm.down.y * step },
  };
}

export async function loadPalmEngine(folder: string): Promise<Engine> {
  const model = await loadGraph(folder, 'handlandmark-full');

  function inspect(frame: Frame): Inspection {
    const hand = findHand(model, frame);
    if (!hand) return { finding: isDark(frame) ? 'tooDark' : 'noHand' };
    if (hasAnotherHand(model, frame, hand)) return { finding: 'severalHands' };
    if (!isOpen(hand)) return { finding: 'openHand' };
    if (hand.length * region.side < limits.narrowestPx) return { finding: 'closer' };

    const palm = cutOut(frame, regionOf(hand), regionSize, { isFine: true });
    if (palm.outside > limits.outside) return { finding: 'clipped' };
    const grey = greyOf(palm);
    const exposure = exposureOf(grey);
    if (exposure) return { finding: exposure };
    const { code, lineDepth } = codeOf(grey);
    if (lineDepth < limits.lineDepth || !palmMatcher.isSound(code)) return { finding: 'noTexture' };
    if (sharpnessOf(grey, regionSize) < limits.sharpness) return { finding: 'holdStill' };

    const part = isRightPalm(hand) ? 'rightPalm' : 'leftPalm';
    const sighting = {
      part,
      sample: code,
      centre: hand.centre,
      size: hand.length,
      turn: 0,
    } as const;
    return { finding: null, sighting };
  }

  return { matcher: palmMatcher, inspect };
}

// The landmark model expects one upright hand that fills its view. This finds such a view.
import type { Frame } from '#contract/platform/capture';
import { cutOut } from '../cut-out.ts';
import {
  angleOf,
  between,
  centreOf,
  distance,
  Landmarks,
  placementOf,
  squareAround,
  type Point,
  type Square,
} from '../geometry.ts';
import { runGraph, type Graph } from '../models.ts';

export const handViewSize = 224;

/** A finger's tip is the third landmark after its knuckle. */
export const handPoints = { wrist: 0, index: 5, middle: 9, ring: 13, little: 17 };

export interface Hand {
  landmarks: Landmarks;
  presence: number;
  /** Of the palm. */
  centre: Point;
  /** From the wrist to the middle knuckle. */
  length: number;
}

/** A blank frame or a face scores under 0.01, and a real hand over 0.8. */
const presence = { worthALook: 0.1, promising: 0.7, enough: 0.6 };
const closerLooks = { fewest: 2, most: 5 };
const uprightFirst = [0, Math.PI, Math.PI / 2, -Math.PI / 2];

function lookAt(model: Graph, frame: Frame, view: Square): Hand {
  const placement = placementOf(view, handViewSize);
  const [points = new Float32Array(), score] = runGraph(
    model,
    cutOut(frame, placement, handViewSize),
    { darkest: 0, outputs: ['Identity:0', 'Identity_1:0'] },
  );
  const landmarks = new Landmarks(points, placement);
  return {
    landmarks,
    presence: score?.[0] ?? 0,
    centre: centreOf(Object.values(handPoints).map((point) => landmarks.at(point))),
    length: distance(landmarks.at(handPoints.wrist), landmarks.at(handPoints.middle)),
  };
}

function viewOf({ landmarks }: Hand): Square {
  const up = between(landmarks.at(handPoints.wrist), landmarks.at(handPoints.middle));
  return squareAround(landmarks.all, angleOf(up) + Math.PI / 2, 1.5);
}

function hasSettled(before: Hand, after: Hand): boolean {
  return Object.values(handPoints).every(
    (point) =>
      distance(before.landmarks.at(point), after.landmarks.at(point)) < after.length * 0.05,
  );
}

/** Looks again through the hand's own view, until the palm stays where it was. */
function closeIn(model: Graph, frame: Frame, glimpse: Hand): Hand | null {
  let hand = glimpse;
  for (let looks = 1; looks <= closerLooks.most; looks += 1) {
    if (hand.presence < presence.worthALook) return null;
    const before = hand;
    hand = lookAt(model, frame, viewOf(before));
    if (looks >= closerLooks.fewest && hasSettled(before, hand)) break;
  }
  return hand.presence >= presence.enough ? hand : null;
}

/** At any rotation, and to either side of the middle. */
export function findHand(model: Graph, frame: Frame): Hand | null {
  const { width, height } = frame;
  const shorter = Math.min(width, height);
  const side = Math.min(Math.max(width, height), (shorter * 4) / 3);
  const views = [
    ...uprightFirst.map((angle) => ({ centre: { x: width / 2, y: height / 2 }, side, angle })),
    ...[0.25, 0.75].map((share) => ({
      centre: { x: width * share, y: height / 2 },
      side: shorter,
      angle: 0,
    })),
  ];

  const faint: Hand[] = [];
  for (const view of views) {
    const glimpse = lookAt(model, frame, view);
    const hand = glimpse.presence >= presence.promising ? closeIn(model, frame, glimpse) : null;
    if (hand) return hand;
    if (glimpse.presence < presence.promising) faint.push(glimpse);
  }
  const [likeliest] = faint.toSorted((first, second) => second.presence - first.presence);
  return likeliest ? closeIn(model, frame, likeliest) : null;
}

/** The model sees one hand at a time, so this looks beside the first, if there is room for another. */
export function hasAnotherHand(model: Graph, frame: Frame, hand: Hand): boolean {
  const { centre, side, angle } = viewOf(hand);
  const xs = hand.landmarks.all.map(({ x }) => x);
  const [left, right] = [Math.min(...xs), frame.width - Math.max(...xs)];
  if (Math.max(left, right) < hand.length * 1.4) return false;
  const x = left > right ? left / 2 : frame.width - right / 2;
  const glimpse = lookAt(model, frame, { centre: { x, y: centre.y }, side: side * 0.8, angle });
  const isElsewhere = (other: Hand | null): boolean =>
    other !== null && distance(other.centre, hand.centre) > hand.length * 0.8;
  return isElsewhere(glimpse) && isElsewhere(closeIn(model, frame, glimpse));
}

// BlazeFace says where the faces are.
import type { Frame } from '#contract/platform/capture';
import { cutOut } from '../cut-out.ts';
import {
  angleOf,
  between,
  distance,
  place,
  placementOf,
  type Point,
  type Square,
} from '../geometry.ts';
import { runGraph, type Graph } from '../models.ts';

export const detectorSize = 256;

/** The model has two grids, each with some guesses for every cell. */
const grids = [
  { cells: 16, guesses: 2 },
  { cells: 8, guesses: 6 },
];
const valuesPerGuess = 16;

export interface Detection extends Square {
  /** Log-odds. */
  score: number;
}

/** The surest first. Many guesses fall on each face, and only the best of them is kept. */
export function detectFaces(model: Graph, frame: Frame): Detection[] {
  const { width, height } = frame;
  const whole = {
    centre: { x: width / 2, y: height / 2 },
    side: Math.max(width, height),
    angle: 0,
  };
  const placement = placementOf(whole, detectorSize);
  const outputs = runGraph(model, cutOut(frame, placement, detectorSize), { darkest: -1 });
  const outputOfLength = (length: number): Float32Array =>
    outputs.find((output) => output.length === length) ?? new Float32Array();

  const found: Detection[] = [];
  for (const { cells, guesses } of grids) {
    const scores = outputOfLength(cells * cells * guesses);
    const values = outputOfLength(scores.length * valuesPerGuess);
    for (const [guess, score] of scores.entries()) {
      if (score < -1) continue;
      const cell = Math.floor(guess / guesses);
      const valueAt = (index: number): number => values[guess * valuesPerGuess + index] ?? NaN;
      const pointAt = (index: number): Point =>
        place(placement, {
          x: (((cell % cells) + 0.5) * detectorSize) / cells + valueAt(index),
          y: ((Math.floor(cell / cells) + 0.5) * detectorSize) / cells + valueAt(index + 1),
        });
      const side = (valueAt(2) * whole.side) / detectorSize;
      const eyeLine = between(pointAt(4), pointAt(6));
      found.push({ score, centre: pointAt(0), side, angle: angleOf(eyeLine) });
    }
  }

  const faces: Detection[] = [];
  for (const face of found.toSorted((first, second) => second.score - first.score)) {
    const isApart = (other: Detection): boolean =>
      distance(face.centre, other.centre) > Math.max(face.side, other.side) * 0.6;
    if (faces.every(isApart)) faces.push(face);
  }
  return faces;
}

// FaceMesh says where the parts of a face are.
import type { Frame } from '#contract/platform/capture';
import { cutOut } from '../cut-out.ts';
import {
  between,
  centreOf,
  cross,
  Landmarks,
  placementOf,
  type Axes,
  type Square,
} from '../geometry.ts';
import { runGraph, type Graph } from '../models.ts';

export const meshSize = 192;

/** Left and right are the person's own. */
export const meshPoints = {
  leftEyeOuter: 263,
  leftEyeInner: 362,
  rightEyeOuter: 33,
  rightEyeInner: 133,
  noseBase: 2,
  noseTip: 1,
  mouthLeft: 291,
  mouthRight: 61,
};

/** Null where the detector was mistaken. */
export function meshIn(model: Graph, frame: Frame, face: Square): Landmarks | null {
  const placement = placementOf({ ...face, side: face.side * 1.5 }, meshSize);
  const [points, presence] = runGraph(model, cutOut(frame, placement, meshSize), {
    darkest: 0,
    outputs: ['output_mesh', 'output_faceflag'],
  });
  return points && (presence?.[0] ?? 0) > 0.5 ? new Landmarks(points, placement) : null;
}

/** `turn` is how far the nose's tip stands from the line between the eyes and the mouth, against the eyes' width. */
export function poseOf(mesh: Landmarks): { turn: number; axes: Axes } {
  const [right, left] = [mesh.at(meshPoints.rightEyeOuter), mesh.at(meshPoints.leftEyeOuter)];
  const eyes = centreOf([right, left]);
  const mouth = centreOf([mesh.at(meshPoints.mouthRight), mesh.at(meshPoints.mouthLeft)]);
  const [eyeLine, midline] = [between(right, left), between(eyes, mouth)];
  const nose = between(eyes, mesh.at(meshPoints.noseTip));
  return { turn: cross(nose, midline) / cross(eyeLine, midline), axes: [eyeLine, midline] };
}

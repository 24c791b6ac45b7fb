// dlib's network turns an aligned face into 128 numbers.
import * as tf from '@tensorflow/tfjs';
import faceApi from '@vladmandic/face-api/dist/face-api.node-wasm.js';
import type { Frame } from '#contract/platform/capture';
import { cutOut, type CutOut } from '../cut-out.ts';
import { fitSimilarity, type Landmarks } from '../geometry.ts';
import { loadWeightMap } from '../models.ts';
import { meshPoints } from './mesh.ts';

export const chipSize = 150;
const padding = 0.25;

/** Where the network was trained to find these points, before the padding. */
const layout = [
  { point: meshPoints.leftEyeOuter, x: 0.8596, y: 0.2135 },
  { point: meshPoints.leftEyeInner, x: 0.6461, y: 0.229 },
  { point: meshPoints.rightEyeOuter, x: 0.1206, y: 0.2137 },
  { point: meshPoints.rightEyeInner, x: 0.3341, y: 0.2291 },
  { point: meshPoints.noseBase, x: 0.4901, y: 0.6278 },
];

const inChip = (share: number): number => ((padding + share) / (1 + 2 * padding)) * chipSize;

export function chipOf(frame: Frame, mesh: Landmarks): CutOut {
  const placement = fitSimilarity(
    layout.map(({ point, x, y }) => [{ x: inChip(x), y: inChip(y) }, mesh.at(point)]),
  );
  return cutOut(frame, placement, chipSize, { isFine: true });
}

// face-api's typings hold their own copy of TensorFlow's types. At run time there is one TensorFlow.
type TheirWeights = Parameters<
  InstanceType<typeof faceApi.FaceRecognitionNet>['loadFromWeightMap']
>[0];
type TheirInputs = ConstructorParameters<typeof faceApi.NetInput>[0];

export async function loadEmbedder(folder: string): Promise<(chip: CutOut) => Float32Array> {
  const network = new faceApi.FaceRecognitionNet();
  const weights = await loadWeightMap(folder, 'face_recognition_model');
  network.loadFromWeightMap(weights as unknown as TheirWeights);
  return ({ rgb }) =>
    tf.tidy(() => {
      const chips = [tf.tensor3d(rgb, [chipSize, chipSize, 3])];
      const input = new faceApi.NetInput(chips as unknown as TheirInputs);
      return network.forwardInput(input).dataSync<'float32'>();
    });
}

import { faceMatcher, faceSample, type Frame } from '#contract/platform/capture';
import { greyOf } from '../cut-out.ts';
import type { Engine, Inspection } from '../engine.ts';
import { distance } from '../geometry.ts';
import { loadGraph } from '../models.ts';
import { exposureOf, isDark, sharpnessOf } from '../quality.ts';
import { detectFaces } from './detect.ts';
import { chipOf, chipSize, loadEmbedder } from './embed.ts';
import { meshIn, meshPoints, poseOf } from './mesh.ts';

const limits = {
  candidates: 3,
  /** Between the eyes' outer corners. */
  narrowestEyesPx: 44,
  outside: 0.1,
  sharpness: 0.13,
  turn: 0.12,
};

export async function loadFaceEngine(folder: string): Promise<Engine> {
  const detector = await loadGraph(folder, 'blazeface');
  const mesher = await loadGraph(folder, 'facemesh');
  const embed = await loadEmbedder(folder);

  function inspect(frame: Frame): Inspection {
    const [mesh, another] = detectFaces(detector, frame)
      .slice(0, limits.candidates)
      .flatMap((face) => meshIn(mesher, frame, face) ?? []);
    if (!mesh) return { finding: isDark(frame) ? 'tooDark' : 'noFace' };
    if (another) return { finding: 'severalFaces' };

    const size = distance(mesh.at(meshPoints.leftEyeOuter), mesh.at(meshPoints.rightEyeOuter));
    if (size < limits.narrowestEyesPx) return { finding: 'closer' };
    const chip = chipOf(frame, mesh);
    if (chip.outside > limits.outside) return { finding: 'clipped' };
    const grey = greyOf(chip);
    const exposure = exposureOf(grey);
    if (exposure) return { finding: exposure };

    const sighting = {
      part: 'face',
      sample: faceSample(embed(chip)),
      centre: mesh.at(meshPoints.noseBase),
      size,
      ...poseOf(mesh),
    } as const;
    if (Math.abs(sighting.turn) > limits.turn) return { finding: 'lookStraight', sighting };
    if (sharpnessOf(grey, chipSize) < limits.sharpness) return { finding: 'holdStill', sighting };
    return { finding: null, sighting };
  }

  return { matcher: faceMatcher, inspect };
}

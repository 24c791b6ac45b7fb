// A file that Chromium takes for a camera, and what tests put in front of it.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { blankFrame, drawFace, drawHand } from '#contract/hosting/demo';
import { root } from './programs.ts';

export const modelFolder = path.join(root, 'dist/models');

/** Photographs of real people, which the project does not hold: a folder of two for each. */
export const faceSet = process.env.RIG_FACES;
export const noFaceSet = 'Needs a folder of faces in RIG_FACES.';

export const blank = (colour) => blankFrame(640, 480, colour);
export const face = (who, pose) => drawFace(blank(), { who, ...pose });
export const hand = (seed, pose) => drawHand(blank(), { seed, ...pose });

/** The same person on another day. */
export const anotherPicture = { isSmiling: true, angle: 0.1, x: 300, scale: 115 };
export const anotherHold = { angle: 0.2, x: 300, scale: 175 };

export const twoFaces = () =>
  drawFace(face('first', { x: 170, scale: 100 }), { who: 'second', x: 470, scale: 100 });
export const twoHands = () =>
  drawHand(hand(1, { x: 180, scale: 170 }), { seed: 2, x: 490, scale: 170 });

function asVideo({ width, height, pixels }) {
  const plane = (step, weights, offset) => {
    const values = Buffer.alloc((width * height) / step ** 2);
    for (let index = 0; index < values.length; index += 1) {
      const row = Math.floor((index * step) / width) * step;
      const at = (row * width + ((index * step) % width)) * 4;
      values[index] = Math.round(
        offset +
          weights[0] * pixels[at] +
          weights[1] * pixels[at + 1] +
          weights[2] * pixels[at + 2],
      );
    }
    return values;
  };
  return Buffer.concat([
    Buffer.from(`YUV4MPEG2 W${width} H${height} F5:1 Ip A1:1 C420jpeg\nFRAME\n`),
    plane(1, [0.257, 0.504, 0.098], 16),
    plane(2, [-0.148, -0.291, 0.439], 128),
    plane(2, [0.439, -0.368, -0.071], 128),
  ]);
}

/** Chromium reads the file again for each frame, so `show` changes a picture while the camera is on. */
export function fileCamera(folder, first = blank()) {
  const file = path.join(folder, 'camera.y4m');
  writeFileSync(file, asVideo(first));
  return {
    file,
    args: ['--use-fake-device-for-media-stream', `--use-file-for-fake-video-capture=${file}`],
    show: (frame) => writeFileSync(file, asVideo(frame), { flag: 'r+' }),
  };
}

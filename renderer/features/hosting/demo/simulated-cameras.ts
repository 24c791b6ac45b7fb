import { blankFrame, drawFace, drawHand, type DrawnFace } from '#contract/hosting/demo';
import type { BodyPart, Frame, HeadTurn } from '#contract/platform/capture';
import { t } from '#renderer/core';
import type { SimulatedCamera } from '#renderer/features/platform/capture';

const [width, height] = [640, 480];
const turns = { left: 0.45, right: -0.45, centre: 0 };
const handSeeds = { first: 1, second: 3 };

function draw(who: DrawnFace['who'], part: BodyPart, turn: HeadTurn | 'centre'): Frame {
  const frame = blankFrame(width, height);
  if (part === 'face') return drawFace(frame, { who, turn: turns[turn] });
  const isRight = part === 'rightPalm';
  return drawHand(frame, { seed: handSeeds[who] + Number(isRight), isRight });
}

/** A drawn person before a camera. The pictures go through the same models as a real one's. */
function cameraShowing(who: DrawnFace['who']): SimulatedCamera {
  return {
    id: `simulated ${who}`,
    name: t(`demo.cameras.${who}`),
    open(part, closed) {
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      const pictures: Partial<Record<keyof typeof turns, ImageData>> = {};
      let pose: keyof typeof turns = 'centre';
      const paint = (): void => {
        pictures[pose] ??= new ImageData(
          new Uint8ClampedArray(draw(who, part, pose).pixels),
          width,
        );
        const picture = pictures[pose];
        if (picture) canvas.getContext('2d')?.putImageData(picture, 0, 0);
      };
      paint();
      // As slowly as a person would, so that the prompts can be read.
      const timer = setInterval(paint, 700);
      closed.addEventListener('abort', () => clearInterval(timer));
      return {
        stream: canvas.captureStream(),
        follow: (progress) => void (pose = progress.step === 'turning' ? progress.turn : 'centre'),
      };
    },
  };
}

export const simulatedCameras = (): SimulatedCamera[] => [
  cameraShowing('first'),
  cameraShowing('second'),
];

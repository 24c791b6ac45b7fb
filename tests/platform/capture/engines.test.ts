// The real models, on drawings. These show that the path works, and nothing about accuracy.
import { describe, expect, test } from 'vitest';
import { blankFrame, drawHand } from '#contract/hosting/demo';
import { seededNumbers } from '#internal/contract/hosting/demo/painter.ts';
import { isMatch } from '#contract/platform/capture';
import { loadEngine } from '#native/capture';
import { isOpen } from '#native/capture/palm';
import {
  anotherHold,
  anotherPicture,
  blank,
  face,
  hand,
  modelFolder,
  twoFaces,
  twoHands,
} from '#tests/rigs/camera.ts';

const changed = (frame, change) => ({ ...frame, pixels: frame.pixels.map(change) });
const dimmed = (frame, by) => changed(frame, (value) => value * by);

function noisy(frame) {
  const next = seededNumbers(7);
  return changed(frame, (value) => value + (next() - 0.5) * 12);
}

function blurred(frame) {
  const smear = (from, step) =>
    changed(from, (_, at) => {
      let sum = 0;
      for (let tap = -5; tap <= 5; tap += 1) sum += from.pixels[at + tap * step] ?? 200;
      return Math.round(sum / 11);
    });
  return [4, 4, frame.width * 4, frame.width * 4].reduce(smear, frame);
}

describe('the face engine', async () => {
  const engine = await loadEngine('face', modelFolder);
  const sampleOf = (frame) => engine.inspect(frame).sighting.sample;

  test('knows a face again in another picture and in dimmer light, and not another face', () => {
    const known = sampleOf(face('first'));
    const others = [face('first', anotherPicture), dimmed(face('first'), 0.6), face('second')];
    expect(others.map((frame) => isMatch(engine.matcher, known, sampleOf(frame)))).toEqual([
      true,
      true,
      false,
    ]);
  });

  test.for([
    ['noFace', () => blank()],
    ['noFace', () => hand(1)],
    ['tooDark', () => dimmed(face('first'), 0.15)],
    ['severalFaces', twoFaces],
    ['closer', () => face('first', { scale: 42 })],
    ['clipped', () => face('first', { x: 55 })],
    ['lookStraight', () => face('first', { turn: 0.45 })],
    ['holdStill', () => blurred(face('first'))],
    [null, () => dimmed(face('second'), 0.6)],
  ])('finds %s', ([finding, frame]) => {
    expect(engine.inspect(frame()).finding).toBe(finding);
  });

  test("reads a turn to the person's own left, and none in a picture that is only tilted", () => {
    const turnIn = (pose) => engine.inspect(face('first', pose)).sighting.turn;
    expect(turnIn({ turn: 0.45 })).toBeGreaterThan(0.12);
    expect(turnIn({ turn: -0.45 })).toBeLessThan(-0.12);
    expect(Math.abs(turnIn({ angle: 0.5 }))).toBeLessThan(0.05);
  });
});

describe('the palm engine', async () => {
  const engine = await loadEngine('palm', modelFolder);
  const known = engine.inspect(hand(1)).sighting.sample;
  const turnedBy = (angle) =>
    hand(1, { angle, x: 320 - 60 * Math.sin(angle), y: 240 + 60 * Math.cos(angle), scale: 180 });
  const fingersDown = (pose) =>
    drawHand(blankFrame(1600, 1200, [250, 250, 250]), { seed: 1, angle: Math.PI, ...pose });

  test.for([
    ['held differently', () => hand(1, anotherHold)],
    ['on its side', () => turnedBy(1.6)],
    ['at a slant', () => turnedBy(4)],
    ['large, with its fingers down', () => fingersDown({ y: 330, scale: 560 })],
  ])('knows a palm again %s', ([, frame]) => {
    const { sighting } = engine.inspect(frame());
    expect([sighting.part, isMatch(engine.matcher, known, sighting.sample)]).toEqual([
      'leftPalm',
      true,
    ]);
  });

  test('tells the hands apart, and one palm from another', () => {
    const { sighting } = engine.inspect(hand(2, { isRight: true }));
    expect([sighting.part, isMatch(engine.matcher, known, sighting.sample)]).toEqual([
      'rightPalm',
      false,
    ]);
  });

  test.for([
    ['noHand', () => blank()],
    ['noHand', () => face('first')],
    ['tooDark', () => dimmed(hand(1), 0.15)],
    ['severalHands', twoHands],
    ['closer', () => hand(1, { scale: 125 })],
    ['clipped', () => fingersDown({ y: 90, scale: 640 })],
    ['noTexture', () => hand(null)],
    ['noTexture', () => noisy(hand(null))],
  ])('finds %s', ([finding, frame]) => {
    expect(engine.inspect(frame()).finding).toBe(finding);
  });

  // The model takes no drawing for a fist, so this gives it landmarks.
  test('takes a hand for open only when every fingertip is well past its knuckle', () => {
    const withRingTipAt = (reach) => ({
      landmarks: {
        at: (point) => ({ x: 0, y: point === 16 ? reach : [1.8, 1][point % 4] * Math.sign(point) }),
      },
    });
    expect([1.8, 0.9].map((reach) => isOpen(withRingTipAt(reach)))).toEqual([true, false]);
  });

  test('refuses a blurred palm', () => {
    expect(engine.inspect(blurred(hand(1))).finding).toBeOneOf(['holdStill', 'noTexture']);
  });
});

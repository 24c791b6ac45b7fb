import { expect, test } from 'vitest';
import { faceMatcher } from '#contract/platform/capture';
import { cameraTrust } from '#main/capture/file-camera.ts';
import { Capture } from '#internal/native/capture/capture.ts';
import { faceOf } from '#tests/methods/biometrics/samples.ts';

/** Here a frame is only a description of what an engine would find in it. */
const engine = {
  matcher: faceMatcher,
  inspect: ({ who = 1, x = 0, turn = 0, width = 1, part = 'face', finding = null }) => ({
    finding,
    sighting: who
      ? {
          part,
          sample: faceOf(who),
          centre: { x, y: 0 },
          size: 100,
          turn,
          axes: [
            { x: width, y: 0 },
            { x: 0, y: 1 },
          ],
        }
      : undefined,
  }),
};

function newCapture(plan) {
  const clock = { now: 0 };
  const whole = { parts: ['face'], samples: 3, turns: [], ...plan };
  return { clock, capture: new Capture(engine, whole, () => clock.now) };
}

const feed = (capture, call, frames) => frames.map((frame) => capture[call](frame)).at(-1);

test('three good samples finish a capture, and frames with a finding or a movement give none', () => {
  const { capture } = newCapture();
  const step = (frame) => capture.checkFrame(frame);
  expect(step({ who: null, finding: 'noFace' })).toMatchObject({ finding: 'noFace', taken: 0 });
  expect(step({})).toMatchObject({ finding: 'holdStill', taken: 0 });
  expect(step({})).toMatchObject({ finding: null, taken: 1 });
  expect(step({ x: 40 })).toMatchObject({ finding: 'holdStill', taken: 1 });
  expect(step({ x: 40, part: 'leftPalm' })).toMatchObject({ finding: 'otherHand', taken: 1 });
  expect(step({ x: 45 }).taken).toBe(2);
  expect(capture.result).toBeNull();
  expect(step({ x: 45 }).step).toBe('done');
  expect(capture.result).toMatchObject({ engine: 'dlib-resnet-1', samples: { length: 3 } });
});

test('a sample that disagrees with the others starts the count again', () => {
  const { capture } = newCapture();
  expect(feed(capture, 'checkFrame', [{}, {}, {}, { who: 2 }]).taken).toBe(1);
  feed(capture, 'checkFrame', [{ who: 2 }, { who: 2 }]);
  expect(capture.result.samples).toEqual(Array(3).fill(faceOf(2)));
});

const [left, right, centre] = [{ turn: 0.2 }, { turn: -0.2 }, {}];

function awaitingTurns(turns) {
  const made = newCapture({ samples: 1, turns });
  expect(feed(made.capture, 'checkFrame', [{}, {}])).toMatchObject({ turn: turns[0] });
  return made;
}

test.for([
  ['the turns that were asked', ['left', 'right'], [centre, left, centre, right], { step: 'done' }],
  ['one long turn, for two', ['left', 'left'], [left, left, left], { turn: 'centre' }],
  ['a turn the other way', ['left', 'left'], [right, left, centre, left], { step: 'notLive' }],
  ['a picture that is tilted far', ['left', 'left'], [{ ...left, width: 0.8 }], { turn: 'left' }],
  ['half a turn', ['left', 'left'], [{ turn: 0.1 }], { turn: 'left' }],
  ["someone else's turn", ['left', 'left'], [{ ...left, who: 2 }], { turn: 'left' }],
])('the liveness check answers %s', ([, turns, frames, progress]) => {
  const { capture } = awaitingTurns(turns);
  expect(feed(capture, 'checkLiveness', frames)).toMatchObject(progress);
  expect(capture.result?.turns).toEqual({ done: turns, notLive: [] }[progress.step]);
});

test('a still picture fails after eight seconds, and more samples cannot stand in for a turn', () => {
  const { capture, clock } = awaitingTurns(['right']);
  expect(feed(capture, 'checkFrame', [{}, right]).step).toBe('turning');
  clock.now = 8001;
  expect(feed(capture, 'checkLiveness', [centre, right]).step).toBe('notLive');
  expect(capture.result.turns).toEqual([]);
});

test.for([
  [true, [], {}, 'real'],
  [false, ['use-fake-device-for-media-stream'], {}, 'simulated'],
  [true, ['use-fake-device-for-media-stream'], {}, 'refused'],
  [true, ['use-file-for-fake-video-capture'], { allowsFileCamera: 'no' }, 'refused'],
  [true, ['use-file-for-fake-video-capture'], { allowsFileCamera: true }, 'simulated'],
])('packaged %s, with %j and %j, the camera is %s', ([isPackaged, switches, manifest, trust]) => {
  const hasSwitch = (name) => switches.includes(name);
  expect(cameraTrust({ isPackaged, hasSwitch, manifest: () => manifest })).toBe(trust);
});

import { expect, test } from 'vitest';
import { faceMatcher, faceSample, palmMatcher } from '#contract/platform/capture';
import { faceOf, palmOf } from '#tests/methods/biometrics/samples.ts';
import { fc } from '#tests/rigs/seeded.ts';

const person = fc.integer({ min: 1, max: 100_000 });
const shift = fc.integer({ min: -8, max: 8 });

const moved = (code, x, y) =>
  code.map((_, at) => code[(((at >> 6) + y + 64) % 64) * 64 + (((at % 64) + x + 64) % 64)]);

test('a palm is found again wherever within sixteen pixels it has moved', () => {
  fc.assert(
    fc.property(person, shift, shift, (who, x, y) => {
      const code = palmOf(who);
      expect(palmMatcher.distanceFrom(code)(moved(code, x, y))).toBe(0);
    }),
  );
});

test('unrelated palms are far apart', () => {
  fc.assert(
    fc.property(person, (who) => {
      expect(palmMatcher.distanceFrom(palmOf(who))(palmOf(who + 1))).toBeGreaterThan(0.45);
    }),
  );
});

test('the distance between lines is their angle, the short way round', () => {
  const lines = (direction) => new Uint8Array(4096).fill(direction);
  const distances = [0, 1, 2, 3, 4, 5].map((to) => palmMatcher.distanceFrom(lines(0))(lines(to)));
  expect(distances).toEqual([0, 1 / 3, 2 / 3, 1, 2 / 3, 1 / 3]);
});

test("a face's template is the mean of its samples, and a palm's the most central one", () => {
  const samples = [-0.1, 0.3, -0.2].map((offBy) => faceOf(1, { offBy }));
  expect(faceMatcher.distanceFrom(faceMatcher.templateOf(samples))(faceOf(1))).toBeCloseTo(0);

  const central = palmOf(1);
  const worn = (from) => central.map((line, at) => (at % 5 === from ? (line + 1) % 6 : line));
  expect(palmMatcher.templateOf([worn(0), central, worn(1)])).toBe(central);
});

test('bytes that no engine made are unsound, and never an exception', () => {
  for (const value of [0, NaN, Infinity, 1])
    expect(faceMatcher.isSound(faceSample(Array(128).fill(value)))).toBe(false);
  expect(palmMatcher.isSound(new Uint8Array(4096).fill(2))).toBe(false);
  expect(palmMatcher.isSound(palmOf(1).with(9, 6))).toBe(false);
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 600, size: 'max' }), (bytes) => {
      expect([faceMatcher.isSound(bytes), palmMatcher.isSound(bytes)]).toEqual([false, false]);
    }),
  );
});

import { expect, test } from 'vitest';
import { createBurstDetector } from '#contract/methods/readers';
import { fc } from '#tests/rigs/seeded.ts';

function heard(codes, gapMs, detect = createBurstDetector(), startAt = 1000) {
  return [...codes, 'Enter'].map((code, index) => detect(code, startAt + index * gapMs)).at(-1)
    .text;
}

const codesOf = (text) =>
  [...text].map((key) => (/\d/.test(key) ? `Digit${key}` : key === ',' ? 'Comma' : `Key${key}`));

test('a burst is read by the keys that were pressed, whatever the layout makes of them', () => {
  expect(heard(codesOf('0013748911'), 8)).toBe('0013748911');
  expect(heard(codesOf('100,19382'), 8)).toBe('100,19382');
  expect(heard(['Numpad1', 'ShiftLeft', 'KeyE', 'ShiftLeft', 'KeyA', 'Digit6'], 8)).toBe('1EA6');
});

test('a quick typist, a word, a held key and a lone Enter are not a reader', () => {
  expect(heard(codesOf('0013748911'), 70)).toBeUndefined();
  expect(heard(codesOf('USER123456'), 8)).toBeUndefined();
  expect(heard(codesOf('DECADE'), 8)).toBeUndefined();
  expect(heard(['Digit1', '', '', '', ''], 30)).toBeUndefined();
  expect(heard([], 8)).toBeUndefined();
});

test('a burst is heard whole after any earlier typing', () => {
  fc.assert(
    fc.property(
      fc.stringMatching(/^[A-Z0-9]{0,12}$/),
      fc.stringMatching(/^\d[0-9A-F]{5,19}$/),
      fc.integer({ min: 1, max: 35 }),
      (earlier, id, gapMs) => {
        const detect = createBurstDetector();
        codesOf(earlier).forEach((code, index) => detect(code, index * 60));
        expect(heard(codesOf(id), gapMs, detect)).toBe(id);
      },
    ),
  );
});

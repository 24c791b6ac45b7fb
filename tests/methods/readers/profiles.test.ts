import { describe, expect, test } from 'vitest';
import {
  badgeFromHex,
  badgeFromWritten,
  badgeIdSchema,
  badgeNumber,
  bitsOf,
  isCutUid,
  isRandomUid,
  reverseBytes,
} from '#contract/methods/badges';
import { calibrate, calibrateTo, defaultProfile, interpret } from '#contract/methods/readers';
import { fc, hexBytes } from '#tests/rigs/seeded.ts';

const read = (reading, profile) => interpret(reading, { ...defaultProfile, ...profile });
const numberOf = (reading, profile) => badgeNumber(read(reading, profile).badge, profile?.format);

const wiegand26 = '10111011000000110010000110';
const pcProx = { bits: wiegand26.slice(1, -1), stripped: [1, 1] };

describe('with no calibration', () => {
  test('a four-byte UID that starts 08 is refused as random, from a chip or a keyboard', () => {
    expect(read({ uid: '08C4A719' })).toEqual({ problem: 'random' });
    expect(read({ text: '08C4A719' })).toEqual({ problem: 'random' });
  });

  test('a good badge is not refused for an 08 that is the work of its reader, or part of a tag', () => {
    expect(numberOf({ uid: '0886A61E' }, { reversed: true })).toBe('1EA68608');
    const tags = [
      read({ uid: 'B64B6408' }, { reversed: true }),
      read({ uid: '1F08644BB6' }, { keep: 'last4' }),
      read({ text: '0140790710' }),
      ...calibrate({ text: '0140790710' }, '0140790710'),
    ];
    expect(tags.map(({ badge }) => [badgeNumber(badge), isRandomUid(badge)])).toEqual(
      Array(4).fill(['08644BB6', false]),
    );
  });

  test('a UID that starts 88 is read, and flagged as cut short', () => {
    expect(isCutUid(read({ uid: '8804A1B2' }).badge)).toBe(true);
    expect(isCutUid(read({ uid: '04A1B2C3D4E580' }).badge)).toBe(false);
  });

  test('zeros inside an id and a seven-byte id in decimal stay exact', () => {
    expect(numberOf({ uid: '1BEC07EC' })).toBe('1BEC07EC');
    expect(read({ text: '1BEC7EC' })).toEqual({ problem: 'malformed' });
    expect(numberOf({ text: String(0xf4a1b2c3d4e581n) })).toBe('F4A1B2C3D4E581');
  });

  test('12345678 is not guessed at, since it is both hex and decimal', () => {
    expect(read({ text: '12345678' })).toEqual({ problem: 'ambiguous' });
    expect([
      numberOf({ text: '12345678' }, { form: 'hex' }),
      numberOf({ text: '12345678' }, { form: 'decimal' }),
    ]).toEqual(['12345678', '00BC614E']);
  });

  test('a pcProx, a reader of whole bits and a keyboard agree on a 26-bit card', () => {
    for (const reading of [pcProx, { bits: wiegand26 }, { text: '118,1603' }])
      expect(bitsOf(read(reading).badge)).toBe(wiegand26);
  });

  test('bad parity is a fault in a chosen format, and a private format otherwise', () => {
    const bits = '00000001101111000000001001001010100';
    expect(read({ bits }, { format: 'C1K35' })).toEqual({ problem: 'parity' });
    expect(bitsOf(read({ bits }).badge)).toBe(bits);
  });

  test('any text gives a problem, or an id that the service accepts', () => {
    fc.assert(
      fc.property(
        fc.oneof(fc.string(), fc.stringMatching(/^[0-9A-F,:-]{1,40}$/)),
        fc.constantFrom('automatic', 'hex', 'decimal', 'facilityCard'),
        (text, form) => {
          const { badge, problem } = read({ text }, { form });
          expect(problem !== undefined || badgeIdSchema.safeParse(badge).success).toBe(true);
        },
      ),
    );
  });
});

describe('calibration', () => {
  const tagAtEachDesk = [
    { uid: '1F00644BB6' },
    { text: '1F00644BB6' },
    { text: '0006572982' },
    { text: '06572982' },
    { text: '100,19382' },
  ];

  test.for([
    ['0006572982', 'decimal'],
    ['100,19382', 'facilityCard'],
  ])(
    'a tag printed %s is one id at every desk, and the same as when it is typed in',
    ([printed, form]) => {
      for (const reading of tagAtEachDesk) {
        expect(calibrate(reading, printed).map(({ badge }) => bitsOf(badge))).toEqual([
          bitsOf(badgeFromWritten(printed, form)),
        ]);
      }
    },
  );

  test('finds that a reader types 1EA68671 reversed and in decimal', () => {
    expect(calibrate({ text: '1904649758' }, '1E A6 86 71')).toMatchObject([
      { profile: { form: 'decimal', reversed: true, keep: 'all' } },
    ]);
  });

  test.for([
    [pcProx, '1603'],
    [{ text: '7734851' }, '118-1603'],
    [{ text: '2EC0C86' }, '118 1603'],
  ])('finds the 26-bit format in %j from the print %s', ([reading, printed]) => {
    const [{ profile, badge }] = calibrate(reading, printed);
    expect([profile.format, bitsOf(badge)]).toEqual(['H10301', wiegand26]);
  });

  test('tells the two 37-bit formats apart by the print', () => {
    const reading = { bits: bitsOf(badgeFromWritten('587,50301', 'facilityCard', 'H10304')) };
    expect(calibrate(reading, '50301')[0].profile.format).toBe('H10304');
    expect(calibrate(reading, String((587 << 19) | 50301))[0].profile.format).toBe('H10302');
  });

  test('offers both forms where the digits fit both, and none for a number that is not there', () => {
    expect(calibrate({ text: '12345678' }, '12345678').map(({ profile }) => profile.form)).toEqual([
      'decimal',
      'hex',
    ]);
    expect(calibrate({ uid: '1EA68671' }, '55555')).toEqual([]);
  });

  test('cannot reach an enrolled id from a reader that gives only part of it', () => {
    expect(calibrateTo({ text: '0006572982' }, badgeFromHex('1F00644BB6'))).toBeUndefined();
  });

  test('a profile worked out from one badge gives the right id for any other', () => {
    const uids = hexBytes(4).filter(
      (uid) => !/^0|0.$/.test(uid) && uid !== reverseBytes(uid) && /[A-F]/.test(uid),
    );
    const inDecimal = (hex) => BigInt(`0x${hex}`).toString().padStart(10, '0');
    const readers = fc.constantFrom(
      (uid) => ({ uid: reverseBytes(uid) }),
      (uid) => ({ text: reverseBytes(uid) }),
      (uid) => ({ text: inDecimal(uid) }),
      (uid) => ({ text: inDecimal(reverseBytes(uid)) }),
    );
    fc.assert(
      fc.property(readers, uids, uids, (readingOf, known, other) => {
        for (const { profile } of [
          calibrate(readingOf(known), known)[0],
          calibrateTo(readingOf(known), badgeFromHex(known)),
        ]) {
          expect(numberOf(readingOf(other), profile)).toBe(other);
        }
      }),
      { numRuns: 60 },
    );
  });
});

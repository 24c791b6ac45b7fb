import { expect, test } from 'vitest';
import { decodeWiegand, encodeWiegand, wiegandFormatNames } from '#contract/methods/badges';
import { fc } from '#tests/rigs/seeded.ts';

// Vectors published by the Proxmark3 project.
test.for([
  ['H10301', '10111011000000110010000110'],
  ['C1K35', '11000001110110000000000110010000111'],
  ['C1K48', '010000000000000001110110000000000000110010000110'],
])('%s carries facility 118, card 1603', ([format, bits]) => {
  const fields = { facility: 118n, card: 1603n };
  expect(decodeWiegand(format, bits)).toEqual(fields);
  expect(encodeWiegand(format, fields)).toBe(bits);
});

test('bad parity, a wrong length and other characters are each named', () => {
  expect(decodeWiegand('C1K35', '00000001101111000000001001001010100')).toBe('parity');
  expect(decodeWiegand('H10301', '1011')).toBe('wrongLength');
  expect(decodeWiegand('H10301', '2EC0C86')).toBe('notBits');
});

test('the same 37 bits read as either format, so the site must choose', () => {
  const bits = encodeWiegand('H10304', { facility: 587n, card: 50301n });
  expect(decodeWiegand('H10302', bits)).toEqual({ facility: null, card: (587n << 19n) | 50301n });
});

const widths = {
  H10301: [8, 16],
  H10306: [16, 16],
  C1K35: [12, 20],
  C1K48: [22, 23],
  H10304: [16, 19],
  H10302: [0, 35],
};

test.for(wiegandFormatNames)(
  '%s round-trips, catches any one flipped bit, and refuses a field too wide',
  (format) => {
    const [facilityWidth, cardWidth] = widths[format].map(BigInt);
    const below = (width) => fc.bigInt({ min: 0n, max: (1n << width) - 1n });
    fc.assert(
      fc.property(below(facilityWidth), below(cardWidth), fc.nat(), (facility, card, position) => {
        const bits = encodeWiegand(format, { facility, card });
        expect(decodeWiegand(format, bits)).toEqual({
          facility: facilityWidth ? facility : null,
          card,
        });
        const flipped = [...bits]
          .map((bit, index) => (index === position % bits.length ? 1 - bit : bit))
          .join('');
        expect(decodeWiegand(format, flipped)).toBe('parity');
      }),
    );
    expect(encodeWiegand(format, { facility: 0n, card: 1n << cardWidth })).toBeNull();
    expect(encodeWiegand(format, { facility: 1n << facilityWidth, card: 1n })).toBeNull();
  },
);

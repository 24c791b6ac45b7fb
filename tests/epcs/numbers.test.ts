import { expect, test } from 'vitest';
import { isDeaNumber, isNpi, joinDeaNumber, oddityOf, splitDeaNumber } from '#contract/epcs';
import { fc } from '#tests/rigs/seeded.ts';

const tenDigits = Array.from('0123456789');
const digits = (count) =>
  fc.string({ unit: fc.constantFrom(...tenDigits), minLength: count, maxLength: count });
const completions = (start, passes) => tenDigits.map((last) => start + last).filter(passes);
const npis = digits(9).map((start) => completions(start, isNpi)[0]);
const deaNumbers = fc
  .tuple(fc.stringMatching(/^[A-Z][A-Z9]$/), digits(6))
  .map((parts) => completions(parts.join(''), isDeaNumber)[0]);
const shifted = (text, place, by) =>
  Array.from(text)
    .with(place, String((Number(text[place]) + by) % 10))
    .join('');

test('the worked examples pass and fail as they should', () => {
  expect(['1234567893', '1234567890', '123456789', '1234567893\n'].map(isNpi)).toEqual([
    true,
    false,
    false,
    false,
  ]);
  expect(['AB1234563', 'F91234563', 'AB1234567', '9B1234563'].map(isDeaNumber)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test('nine digits have one check digit, and any one mistyped digit of an NPI is caught', () => {
  fc.assert(fc.property(digits(9), (start) => completions(start, isNpi).length === 1));
  const slip = [fc.nat(9), fc.integer({ min: 1, max: 9 })];
  fc.assert(fc.property(npis, ...slip, (npi, place, by) => !isNpi(shifted(npi, place, by))));
});

test("a DEA number's last digit is that of the odd places plus twice the even", () => {
  fc.assert(
    fc.property(digits(6), (body) => {
      const [a, b, c, d, e, f] = Array.from(body, Number);
      const last = (a + c + e + 2 * (b + d + f)) % 10;
      expect(completions(`BX${body}`, isDeaNumber)).toEqual([`BX${body}${last}`]);
    }),
  );
});

test('a number and its suffix are read back in any case, spacing or dash', () => {
  const suffixes = fc.option(fc.stringMatching(/^[A-Z\d][A-Z\d-]{0,8}$/));
  const dashes = fc.constantFrom('-', ' - ', '–', '‑');
  fc.assert(
    fc.property(deaNumbers, suffixes, dashes, (deaNumber, suffix, dash) => {
      const written = ` ${joinDeaNumber({ deaNumber, suffix }).replace('-', dash).toLowerCase()} `;
      expect(splitDeaNumber(written)).toEqual({ deaNumber, suffix });
    }),
  );
});

test('digits that run on are never taken for a suffix', () => {
  fc.assert(
    fc.property(
      deaNumbers,
      digits(1),
      (deaNumber, extra) => !isDeaNumber(splitDeaNumber(deaNumber + extra).deaNumber),
    ),
  );
});

test('an unusual first letter, or a second that is not the initial, is an oddity', () => {
  expect(oddityOf('XO1234563', 'Okafor')).toBe('unusualType');
  expect(oddityOf('AB1234563', 'Okafor')).toBe('otherInitial');
  expect([oddityOf('AO1234563', 'Órla'), oddityOf('F91234563', 'Okafor')]).toEqual([null, null]);
});

import { expect, test } from 'vitest';
import { nextBusinessDay } from '#internal/service/epcs/evidence/analysis.ts';
import { readDate } from '#internal/service/epcs/roster/dates.ts';
import { fc } from '#tests/rigs/seeded.ts';

const dates = fc.date({
  min: new Date('2000-01-01'),
  max: new Date('2099-12-31'),
  noInvalidDate: true,
});
const isoOf = (date) => date.toISOString().slice(0, 10);
const [short, long] = ['short', 'long'].map(
  (month) => new Intl.DateTimeFormat('en-US', { month, timeZone: 'UTC' }),
);

test('a date that names its month or begins with its year is read alike in every region', () => {
  fc.assert(
    fc.property(dates, fc.constantFrom('US', 'GB', 'DE'), (date, region) => {
      const [year, month, day] = isoOf(date).split('-');
      for (const written of [
        isoOf(date),
        date.toISOString(),
        `${year}/${Number(month)}/${Number(day)}`,
        `${year}${month}${day}`,
        `${day}-${short.format(date)}-${year}`,
        `${Number(day)}-${short.format(date).toUpperCase()}-${year.slice(2)}`,
        `${long.format(date)} ${Number(day)}, ${year}`,
      ])
        expect([written, readDate(written, region)]).toEqual([written, isoOf(date)]);
    }),
  );
});

test("slashes follow the region's order, and dots that could go either way in the US are not guessed at", () => {
  fc.assert(
    fc.property(dates, (date) => {
      const [year, month, day] = isoOf(date).split('-').map(Number);
      expect(readDate(`${month}/${day}/${year} 12:00:00 AM`, 'US')).toBe(isoOf(date));
      expect(readDate(`${day}/${month}/${year}`, 'GB')).toBe(isoOf(date));
      expect(readDate(`${day}.${month}.${year}`, 'DE')).toBe(isoOf(date));
      const ifSettled = day > 12 || day === month ? isoOf(date) : undefined;
      expect(readDate(`${day}.${month}.${year}`, 'US')).toBe(ifSettled);
      expect(readDate(`${month}.${day}.${year}`, 'US')).toBe(ifSettled);
    }),
  );
});

test.for([
  '31/3/2031',
  '2/29/2031',
  '2031-13-01',
  '0/0/2031',
  '3/2031',
  '47938',
  '3/31/231',
  'Ma 3 2031',
  'soon',
])('%s is no date in the US', (written) => expect(readDate(written, 'US')).toBeUndefined());

test('whatever is written gives a real day or nothing', () => {
  const piece = fc.constantFrom(
    ...'0 1 12 29 31 2031 99999999999 Feb th T Z / - . , :'.split(' '),
    ' ',
  );
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.string({ unit: piece, maxLength: 6 })), (written) => {
      const read = readDate(written, 'US');
      return read === undefined || isoOf(new Date(read)) === read;
    }),
    { numRuns: 2000 },
  );
});

test('the next business day passes over a weekend', () => {
  const after = (day) => nextBusinessDay(`2031-03-0${day}`);
  expect([6, 7, 8, 9].map(after)).toEqual(['2031-03-07', '2031-03-10', '2031-03-10', '2031-03-10']);
});

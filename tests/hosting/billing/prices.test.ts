import { describe, expect, test } from 'vitest';
import {
  cardProblems,
  centsOf,
  decimalOf,
  formatDollars,
  gatewayReason,
  priceAddOns,
  priceRenewal,
  priceUpgrade,
  testCards,
  typedCard,
} from '#contract/hosting/billing';
import {
  daysAfter,
  daysBetween,
  isoDay,
  periodFrom,
  startingPriceList,
  unitOptions,
  unusedPart,
} from '#contract/platform/plans';
import { fc } from '#tests/rigs/seeded.ts';

const anyDay = fc
  .integer({ min: 0, max: 40_000 })
  .map((count) => daysAfter(Date.UTC(2020, 0), count));
const frequency = fc.constantFrom(1, 2);
const cents = fc.integer({ min: 0, max: 1_000_000 });
const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

function endsFrom(day, billed, count) {
  const began = Date.parse(day);
  let end = began;
  return Array.from({ length: count }, () => isoDay((end = periodFrom(end, billed, began).toAt)));
}

describe('periods', () => {
  test('31 January comes back to the 31st, and 29 February to the next leap year', () => {
    expect(endsFrom('2031-01-31', 1, 4)).toEqual([
      '2031-02-28',
      '2031-03-31',
      '2031-04-30',
      '2031-05-31',
    ]);
    expect(endsFrom('2031-12-31', 1, 2)).toEqual(['2032-01-31', '2032-02-29']);
    expect(endsFrom('2028-02-29', 2, 4)).toEqual([
      '2029-02-28',
      '2030-02-28',
      '2031-02-28',
      '2032-02-29',
    ]);
    expect(endsFrom('2099-02-28', 2, 1)).toEqual(['2100-02-28']);
  });

  test('from any day, 48 months end where 4 years do, and none is too short or too long', () => {
    fc.assert(
      fc.property(anyDay, (began) => {
        const ends = endsFrom(isoDay(began), 1, 48);
        expect(ends.at(-1)).toBe(endsFrom(isoDay(began), 2, 4).at(-1));
        const starts = [began, ...ends.map(Date.parse)];
        const lengths = ends.map((end, index) => daysBetween(starts[index], Date.parse(end)));
        expect(lengths.filter((length) => length < 28 || length > 31)).toEqual([]);
      }),
    );
  });

  test('a month is 28 to 31 days, even from a day that the subscription did not begin on', () => {
    fc.assert(
      fc.property(anyDay, anyDay, (fromAt, began) => {
        expect(daysBetween(fromAt, periodFrom(fromAt, 1, began).toAt)).toBeOneOf([28, 29, 30, 31]);
      }),
    );
  });

  test('the unused part is whole cents, starts at all of it, only falls, and ends at none', () => {
    fc.assert(
      fc.property(anyDay, frequency, cents, fc.nat(370), (began, billed, price, used) => {
        const period = periodFrom(began, billed);
        const left = (count) => unusedPart(price, period, daysAfter(began, count) + 3_600_000);
        expect([left(-3), left(0), left(366), left(500)]).toEqual([price, price, 0, 0]);
        expect(Number.isInteger(left(used)) && left(used + 1) <= left(used)).toBe(true);
      }),
    );
  });
});

describe('prices', () => {
  const world = fc
    .record({
      began: anyDay,
      billed: frequency,
      next: frequency,
      costs: fc.tuple(cents, cents, cents),
      people: fc.integer({ min: 1, max: 100_000 }),
      paidCents: fc.integer({ min: 0, max: 10 ** 12 }),
      creditCents: fc.oneof(fc.constant(0), fc.integer({ min: 0, max: 10 ** 9 })),
      used: fc.nat(27),
    })
    .map(({ began, billed, next, costs: [monthlyCost, yearlyCost, cost], used, ...rest }) => {
      const { plans, addOns } = startingPriceList;
      const priced = (id) => ({ ...plans[id], monthlyCost, yearlyCost });
      const terms = { ...addOns[0], cost };
      const period = periodFrom(began, billed);
      const held = { ...terms, units: 50, paid: { ...period, cents: cost }, endsWithPeriod: false };
      return {
        ...{ next, terms, now: daysAfter(began, used) + 5000 },
        list: { plans: { ...plans, 2: priced(2), 3: priced(3) }, addOns: [terms] },
        account: {
          ...{ planId: 2, frequency: billed, anchorAt: began, agreedCost: null, addOns: [held] },
          ...{ ...rest, paid: { ...period, cents: rest.paidCents } },
        },
      };
    });

  test('every quote is whole cents, adds up, is never negative, and loses no credit', () => {
    fc.assert(
      fc.property(world, ({ list, account, next, terms, now }) => {
        for (const { lines, totalCents, creditLeft } of [
          priceUpgrade(list, account, { planId: 3, frequency: next, now }),
          priceRenewal(list, account, { frequency: next, now }),
          priceAddOns(account, [{ terms, units: 100 }], now),
        ]) {
          const amounts = lines.map(({ totalPrice }) => totalPrice);
          expect([...amounts, totalCents, creditLeft].every(Number.isSafeInteger)).toBe(true);
          expect(sum(amounts)).toBe(totalCents);
          expect(Math.min(totalCents, creditLeft)).toBe(0);
          const real = lines.filter(({ billingItemCode }) => billingItemCode !== 'credit');
          expect(totalCents - creditLeft + account.creditCents).toBe(
            sum(real.map((line) => line.totalPrice)),
          );
        }
      }),
    );
  });

  test('a year is twelve months at the yearly rate, and no credit is more than was paid', () => {
    fc.assert(
      fc.property(world, ({ list, account, now }) => {
        const [plan, ...others] = priceUpgrade(list, account, {
          planId: 3,
          frequency: 2,
          now,
        }).lines;
        expect(plan.totalPrice).toBe(list.plans[3].yearlyCost * account.people * 12);
        const credits = others.filter(({ billingItemCode }) => billingItemCode === 'unused');
        expect(-sum(credits.map((line) => line.totalPrice))).toBeLessThanOrEqual(
          account.paid.cents + account.addOns[0].paid.cents,
        );
      }),
    );
  });

  test('the last amount of a unit add-on is its maximum', () => {
    expect(unitOptions({ code: 'users', incrementUnit: 50, maxLimit: 120 })).toEqual([
      50, 100, 120,
    ]);
    expect(unitOptions({ code: 'users', incrementUnit: 50, maxLimit: 20 })).toEqual([20]);
  });

  test('an amount is read back as it was written, and nothing else is read', () => {
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 10 ** 13 }), (amount) => {
        expect([centsOf(decimalOf(amount)), centsOf(formatDollars(amount))]).toEqual([
          amount,
          amount,
        ]);
      }),
    );
    expect(['19.99', '0.1', '7', ' $1,234.50 '].map(centsOf)).toEqual([1999, 10, 700, 123_450]);
    for (const text of ['', '3,50', '1.005', '-1', '1e3', '.5', '1,23.00'])
      expect([text, centsOf(text)]).toEqual([text, undefined]);
  });
});

describe('cards', () => {
  const now = Date.UTC(2026, 11, 26);
  const good = { cardNumber: '4111 1111-1111 1111', expiryMonth: 1, expiryYear: 2031, cvv: '123' };
  const wrongIn = (change) =>
    Object.keys(cardProblems(typedCard.parse({ ...good, ...change }), now));

  test.for([
    [{}, []],
    [{ cardNumber: '378282246310005', cvv: '1234' }, []],
    [{ cardNumber: '2223003122003222' }, []],
    [{ expiryMonth: 12, expiryYear: 2026 }, []],
    [{ expiryYear: 2046 }, []],
    [{ expiryYear: 2047 }, ['expiryYear']],
    [{ expiryMonth: 11, expiryYear: 2026 }, ['expiryMonth']],
    [{ cardNumber: '378282246310005' }, ['cvv']],
    [{ cardNumber: '3530111333300000' }, ['cardNumber']],
    [{ cardNumber: '411111111111116' }, ['cardNumber']],
    [
      { cardNumber: '', expiryMonth: 0, expiryYear: 0, cvv: '' },
      ['cardNumber', 'expiryMonth', 'expiryYear', 'cvv'],
    ],
  ])('%o is wrong in %o', ([change, fields]) => expect(wrongIn(change)).toEqual(fields));

  test('any one wrong digit is caught', () => {
    fc.assert(
      fc.property(
        fc.constantFrom(...testCards),
        fc.nat(14),
        fc.integer({ min: 1, max: 9 }),
        ({ number }, place, slip) => {
          const digits = Array.from(number, Number);
          expect(wrongIn({ cardNumber: number })).not.toContain('cardNumber');
          const cardNumber = digits.with(place, (digits[place] + slip) % 10).join('');
          expect(wrongIn({ cardNumber })).toContain('cardNumber');
        },
      ),
    );
  });

  test("a number in a gateway's own words is hidden", () => {
    expect(gatewayReason.parse('Card 4111 1111 1111 1111\nis blocked')).toBe(
      'Card •••• is blocked.',
    );
  });
});

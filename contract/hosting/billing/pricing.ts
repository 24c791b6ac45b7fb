// What an order costs, and what the subscription is once that has been paid.
import { message } from '#contract/platform/core';
import {
  daysAfter,
  daysBetween,
  graceDays,
  isByUnits,
  monthsIn,
  paymentFrequencies,
  periodFrom,
  planIds,
  planName,
  startOfDay,
  unlimited,
  unusedPart,
  type AddOnTerms,
  type HeldAddOn,
  type Paid,
  type PaymentFrequency,
  type Period,
  type PlanId,
  type PriceList,
} from '#contract/platform/plans';
import type { InvoiceLine } from './invoice.ts';

/** A customer's subscription, as far as prices depend on it. */
export interface Account {
  planId: PlanId;
  frequency: PaymentFrequency;
  anchorAt: number;
  paid: Paid;
  creditCents: number;
  addOns: HeldAddOn[];
  agreedCost: number | null;
  /** Active users and administrators. */
  people: number;
}

export interface Quote extends Period {
  kind: 'upgrade' | 'renewal' | 'addOn';
  lines: InvoiceLine[];
  totalCents: number;
  /** Null for add-ons alone. */
  plan: { planId: PlanId; frequency: PaymentFrequency; paidCents: number } | null;
  /** Those that this pays for. */
  addOns: HeldAddOn[];
  creditLeft: number;
}

export function seatCost(list: PriceList, planId: PlanId, frequency: PaymentFrequency): number {
  const { monthlyCost, yearlyCost } = list.plans[planId];
  return frequency === paymentFrequencies.yearly ? yearlyCost : monthlyCost;
}

/** Features are sold singly only on Pro, and nothing is sold that the plan has already. */
export function addOnsOffered(list: PriceList, planId: PlanId): AddOnTerms[] {
  const { usersMax, adminMax, features } = list.plans[planId];
  return list.addOns.filter(({ code }) =>
    isByUnits(code)
      ? (code === 'users' ? usersMax : adminMax) !== unlimited
      : planId === planIds.pro && !features.includes(code),
  );
}

const plainLine = (billingItemCode: string, itemName: string, totalPrice: number): InvoiceLine => ({
  ...{ billingItemCode, itemName, totalPrice },
  ...{ unitPrice: null, userCount: null, months: null, days: null },
});

function pricedLine(
  [code, name]: [string, string],
  unitPrice: number,
  userCount: number,
  frequency: PaymentFrequency,
): InvoiceLine {
  const months = monthsIn(frequency);
  return { ...plainLine(code, name, unitPrice * userCount * months), unitPrice, userCount, months };
}

function creditLines(name: string, paid: Paid, now: number): InvoiceLine[] {
  const unused = unusedPart(paid.cents, paid, now);
  return unused > 0
    ? [plainLine('unused', message('invoiceLines', 'unused', { name }), -unused)]
    : [];
}

/** No invoice is for less than nothing: what is over is kept, and comes off the next. */
function totalled(
  lines: InvoiceLine[],
  creditCents: number,
): Pick<Quote, 'lines' | 'totalCents' | 'creditLeft'> {
  const sum = lines.reduce((total, { totalPrice }) => total + totalPrice, 0);
  const totalCents = Math.max(sum - creditCents, 0);
  const balancing = totalCents - sum;
  const name = message('invoiceLines', balancing > 0 ? 'creditKept' : 'creditUsed');
  return {
    lines: balancing === 0 ? lines : [...lines, plainLine('credit', name, balancing)],
    totalCents,
    creditLeft: creditCents + balancing,
  };
}

interface Term {
  planId: PlanId;
  frequency: PaymentFrequency;
  period: Period;
  cost: number;
}

/** A whole period of a plan, with the add-ons that go on, at the price list's present prices. */
function wholePeriod(list: PriceList, people: number, term: Term, held: HeldAddOn[]) {
  const { planId, frequency, period, cost } = term;
  const billed = frequency === paymentFrequencies.yearly ? 'yearly' : 'monthly';
  const name = message('invoiceLines', billed, { plan: planName(planId) });
  const planLine = pricedLine([`plan${planId}`, name], cost, people, frequency);

  // One that has been taken off sale goes on at its last price, unless the plan now covers it.
  const lastTerms = held.map((addOn) => ({ ...addOn, incrementUnit: 1, maxLimit: addOn.units }));
  const stillNeeded = addOnsOffered({ ...list, addOns: lastTerms }, planId);
  const renewed = held
    .filter((addOn) => !addOn.endsWithPeriod && stillNeeded.some(({ code }) => code === addOn.code))
    .map((addOn) => {
      const terms = list.addOns.find(({ code }) => code === addOn.code) ?? addOn;
      const line = pricedLine([addOn.code, terms.name], terms.cost, addOn.units, frequency);
      const paid = { ...period, cents: line.totalPrice };
      return { line, addOn: { ...addOn, name: terms.name, cost: terms.cost, paid } };
    });
  return {
    ...period,
    plan: { planId, frequency, paidCents: planLine.totalPrice },
    addOns: renewed.map(({ addOn }) => addOn),
    lines: [planLine, ...renewed.map(({ line }) => line)],
  };
}

/** A new period starts today, and what is left of the old one is credited. Add-ons end at Business. */
export function priceUpgrade(
  list: PriceList,
  account: Account,
  { planId, frequency, now }: { planId: PlanId; frequency: PaymentFrequency; now: number },
): Quote {
  const period = periodFrom(startOfDay(now), frequency);
  const term = { planId, frequency, period, cost: seatCost(list, planId, frequency) };
  const next = wholePeriod(
    list,
    account.people,
    term,
    planId === planIds.pro ? account.addOns : [],
  );
  const oldPlan = message('invoiceLines', 'plan', { plan: planName(account.planId) });
  const credits = [
    ...creditLines(oldPlan, account.paid, now),
    ...account.addOns.flatMap(({ name, paid }) => creditLines(name, paid, now)),
  ];
  return {
    kind: 'upgrade',
    ...next,
    ...totalled([...next.lines, ...credits], account.creditCents),
  };
}

/** It follows on from the last period. Once grace is over it starts today, as nobody could sign in. */
export function priceRenewal(
  list: PriceList,
  account: Account,
  { frequency, now }: { frequency: PaymentFrequency; now: number },
): Quote {
  const { planId, paid, anchorAt, agreedCost } = account;
  const period =
    now < daysAfter(paid.toAt, graceDays)
      ? periodFrom(paid.toAt, frequency, anchorAt)
      : periodFrom(startOfDay(now), frequency);
  const term = { planId, frequency, period, cost: agreedCost ?? seatCost(list, planId, frequency) };
  const next = wholePeriod(list, account.people, term, account.addOns);
  return { kind: 'renewal', ...next, ...totalled(next.lines, account.creditCents) };
}

/** For the days until the plan's period ends. One that replaces another gets credit for it. */
export function priceAddOns(
  account: Account,
  chosen: { terms: AddOnTerms; units: number }[],
  now: number,
): Quote {
  const { frequency, paid } = account;
  const period = { fromAt: startOfDay(now), toAt: paid.toAt };
  const charged = daysBetween(now, period.toAt);
  // The operator may have made this period longer or shorter than a usual one.
  const of = daysBetween(paid.fromAt, periodFrom(paid.fromAt, frequency, account.anchorAt).toAt);

  const bought = chosen.map(({ terms: { code, name, cost }, units }) => {
    const whole = pricedLine([code, name], cost, units, frequency);
    const cents = Math.round((whole.totalPrice * charged) / of);
    return {
      line: { ...whole, days: charged === of ? null : { charged, of }, totalPrice: cents },
      addOn: { code, name, cost, units, paid: { ...period, cents }, endsWithPeriod: false },
    };
  });
  const credits = account.addOns
    .filter(({ code }) => chosen.some(({ terms }) => terms.code === code))
    .flatMap((replaced) => creditLines(replaced.name, replaced.paid, now));
  return {
    kind: 'addOn',
    ...period,
    plan: null,
    addOns: bought.map(({ addOn }) => addOn),
    ...totalled([...bought.map(({ line }) => line), ...credits], account.creditCents),
  };
}

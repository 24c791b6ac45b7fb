// Billing counts in whole days, so that a price holds all day, and is the same at every desk. They are
// the customer's days: each time here is what the customer's clocks show, written as if in UTC.
import { z } from '#contract/platform/core';

export const paymentFrequencies = { monthly: 1, yearly: 2 } as const;

export const paymentFrequency = z.literal(Object.values(paymentFrequencies));

export type PaymentFrequency = z.infer<typeof paymentFrequency>;

/** From the start of one day until the start of another. */
export interface Period {
  fromAt: number;
  toAt: number;
}

const dayMs = 86_400_000;

export const startOfDay = (time: number): number => Math.floor(time / dayMs) * dayMs;

export const daysAfter = (time: number, count: number): number => time + count * dayMs;

export const daysBetween = (earlier: number, later: number): number =>
  (startOfDay(later) - startOfDay(earlier)) / dayMs;

export const isoDay = (time: number): string => new Date(time).toISOString().slice(0, 10);

export const monthsIn = (frequency: PaymentFrequency): number =>
  frequency === paymentFrequencies.yearly ? 12 : 1;

/**
 * It ends on the day of the month on which it starts, or on the last day of a month that is too
 * short. One that starts on such a last day goes back to the day on which the subscription began:
 * 31 January, 28 February, 31 March.
 */
export function periodFrom(fromAt: number, frequency: PaymentFrequency, beganAt = fromAt): Period {
  const from = new Date(fromAt);
  const [year, month] = [from.getUTCFullYear(), from.getUTCMonth() + monthsIn(frequency)];
  const lastDay = new Date(Date.UTC(year, month + 1, 0)).getUTCDate();
  const startsOnLastDay = new Date(daysAfter(fromAt, 1)).getUTCDate() === 1;
  const day = Math.max(from.getUTCDate(), startsOnLastDay ? new Date(beganAt).getUTCDate() : 0);
  return { fromAt, toAt: Date.UTC(year, month, Math.min(day, lastDay)) };
}

/** The part of a period's price that falls on today and the days after it, to the nearest cent. */
export function unusedPart(cents: number, { fromAt, toAt }: Period, now: number): number {
  const whole = daysBetween(fromAt, toAt);
  const left = Math.min(Math.max(daysBetween(now, toAt), 0), whole);
  return left === 0 ? 0 : Math.round((cents * left) / whole);
}

// Calendar days in a time zone. A day is written YYYY-MM-DD.
import { Temporal } from 'temporal-polyfill';

const inZone = (time: number, timeZone: string): Temporal.ZonedDateTime =>
  Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(timeZone);

export const dayIn = (timeZone: string, time: number): string =>
  inZone(time, timeZone).toPlainDate().toString();

export const addDays = (day: string, count: number): string =>
  Temporal.PlainDate.from(day).add({ days: count }).toString();

export const startOfDayIn = (timeZone: string, day: string): number =>
  Temporal.PlainDate.from(day).toZonedDateTime(timeZone).epochMilliseconds;

/** The time at which a clock in UTC shows what the zone's clocks show at `time`. */
export const wallTimeIn = (timeZone: string, time: number): number =>
  time + inZone(time, timeZone).offsetNanoseconds / 1e6;

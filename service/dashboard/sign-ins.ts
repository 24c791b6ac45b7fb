import type { OutputOf, ParsedInputOf } from '../../contract/core/index.ts';
import type { dashboard } from '../../contract/dashboard/index.ts';
import { matchingRecords } from '../audit/index.ts';
import { countOf, days, isoTime, minutes, type ReadContext } from '../core/index.ts';

/** The last days in a time zone, with the instant at which each begins and ends. */
function lastDays(
  now: number,
  count: number,
  timeZone: string,
): { day: string; start: number; end: number }[] {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  const offsetAt = (instant: number): number => {
    const [, sign = '+', hour = 0, minute = 0] =
      /GMT([+-])(\d+):(\d+)/.exec(format.format(instant)) ?? [];
    return minutes(Number(hour) * 60 + Number(minute)) * (sign === '-' ? -1 : 1);
  };
  // Asked twice, since on the day that the clocks change the first guess may fall on the other side.
  const instantOf = (midnight: number): number =>
    midnight - offsetAt(midnight - offsetAt(midnight));

  const today = Math.floor((now + offsetAt(now)) / days(1));
  return Array.from({ length: count }, (_, index) => {
    const midnight = days(today - count + 1 + index);
    const day = isoTime(midnight).slice(0, 10);
    return { day, start: instantOf(midnight), end: instantOf(midnight + days(1)) - 1 };
  });
}

export async function signInsByDay(
  input: ParsedInputOf<typeof dashboard.signIns>,
  context: ReadContext,
): Promise<OutputOf<typeof dashboard.signIns>> {
  const rows = [];
  for (const { day, start, end } of lastDays(context.now, input.days, input.timeZone)) {
    const filter = { event: 'signIn', startDate: isoTime(start), endDate: isoTime(end) } as const;
    // Both of these are counted in an index alone. Successes would need the records themselves.
    const all = await countOf(matchingRecords(context, filter));
    const refused = await countOf(matchingRecords(context, { ...filter, outcome: 'failure' }));
    rows.push({ day, succeeded: all - refused, refused });
  }
  return { rows };
}

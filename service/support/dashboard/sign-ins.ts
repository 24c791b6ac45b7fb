import type { OutputOf, ParsedInputOf } from '#contract/platform/core';
import type { dashboard } from '#contract/support/dashboard';
import { matchingRecords } from '#service/people/audit';
import { readTimeZone } from '#service/platform/companies';
import {
  addDays,
  countOf,
  dayIn,
  isoTime,
  startOfDayIn,
  type ReadContext,
} from '#service/platform/core';

export async function signInsByDay(
  input: ParsedInputOf<typeof dashboard.signIns>,
  context: ReadContext,
): Promise<OutputOf<typeof dashboard.signIns>> {
  const rows = [];
  const zone = input.timeZone ?? (await readTimeZone(context));
  const today = dayIn(zone, context.now);
  for (let ago = input.days - 1; ago >= 0; ago -= 1) {
    const day = addDays(today, -ago);
    const [start, end] = [startOfDayIn(zone, day), startOfDayIn(zone, addDays(day, 1)) - 1];
    const filter = { event: 'signIn', startDate: isoTime(start), endDate: isoTime(end) } as const;
    // Both of these are counted in an index alone. Successes would need the records themselves.
    const all = await countOf(matchingRecords(context, filter));
    const refused = await countOf(matchingRecords(context, { ...filter, outcome: 'failure' }));
    rows.push({ day, succeeded: all - refused, refused });
  }
  return { rows };
}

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
  sumOverTime,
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
    const span = { start: startOfDayIn(zone, day), end: startOfDayIn(zone, addDays(day, 1)) - 1 };
    const count = (name: string, outcome?: 'failure') =>
      sumOverTime(context, name, span, (start, end) =>
        countOf(
          matchingRecords(context, {
            event: 'signIn',
            outcome,
            startDate: isoTime(start),
            endDate: isoTime(end),
          }),
        ),
      );
    const [all, refused] = [await count('sign_ins'), await count('refused_sign_ins', 'failure')];
    rows.push({ day, succeeded: all - refused, refused });
  }
  return { rows };
}

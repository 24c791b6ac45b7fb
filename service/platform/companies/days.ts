import { isDay, type Period } from '#contract/platform/core';
import { addDays, isoTime, startOfDayIn, type ReadContext } from '#service/platform/core';
import { readSettings, settingsOf, type CompanyRow } from './company.ts';

/** Until it has chosen one, its days are those of UTC. */
export const timeZoneOf = (company: Pick<CompanyRow, 'settings'>): string =>
  settingsOf(company).timeZone ?? 'UTC';

export const readTimeZone = async (context: ReadContext): Promise<string> =>
  (await readSettings(context)).timeZone ?? 'UTC';

/** Turns a first and a last day into the first and the last moment of those days. */
export async function withTimes<Filter extends Period>(
  context: ReadContext,
  filter: Filter,
): Promise<Filter> {
  const { startDate = '', endDate = '' } = filter;
  if (!isDay(startDate) && !isDay(endDate)) return filter;
  const zone = await readTimeZone(context);
  return {
    ...filter,
    ...(isDay(startDate) && { startDate: isoTime(startOfDayIn(zone, startDate)) }),
    ...(isDay(endDate) && { endDate: isoTime(startOfDayIn(zone, addDays(endDate, 1)) - 1) }),
  };
}

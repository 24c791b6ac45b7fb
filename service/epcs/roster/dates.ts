const months =
  'january february march april may june july august september october november december'.split(
    ' ',
  );

const monthNamed = (name: string): number =>
  name.length < 3 ? 0 : months.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;

/** Those that write the month before the day. */
const monthFirstRegions = ['US', 'PR', 'GU', 'VI', 'AS', 'MP', 'PH'];

function partsOf(
  text: string,
  region: string,
): [year: string, month: number, day: string] | undefined {
  const [, first = '', mark, second = '', third = ''] =
    /^([a-z]+|\d+)(?:st|nd|rd|th)?([ ./-]+)([a-z]+|\d+?)(?:st|nd|rd|th)?[ ,./-]+(\d+)$/i.exec(
      text,
    ) ?? [];
  if (!mark) {
    const [, year, month, day = ''] = /^(20\d\d)(\d\d)(\d\d)$/.exec(text) ?? [];
    return year ? [year, Number(month), day] : undefined;
  }
  if (/^\d{4}$/.test(first)) return [first, Number(second) || monthNamed(second), third];
  if (monthNamed(first)) return [third, monthNamed(first), second];
  if (monthNamed(second)) return [third, monthNamed(second), first];
  if (!monthFirstRegions.includes(region)) return [third, Number(second), first];
  if (!mark.includes('.') || Number(second) > 12) return [third, Number(first), second];
  // Dots are written both ways there, so only a day that is no other month settles it.
  const isSettled = Number(first) > 12 || Number(first) === Number(second);
  return isSettled ? [third, Number(second), first] : undefined;
}

/** A date as people write it, as YYYY-MM-DD. One that the region's order cannot explain is not guessed at. */
export function readDate(written: string, region: string): string | undefined {
  const withoutTime = written.replace(
    /[T ]\d{1,2}:\d\d(:\d\d(\.\d+)?)? ?([AP]M|Z|[+-]\d\d:?\d\d)?$/i,
    '',
  );
  const [year, month = 0, day] = partsOf(withoutTime.trim(), region) ?? [];
  if (!year || !/^(19|20)?\d\d$/.test(year)) return undefined;
  const date = new Date(Date.UTC(Number(year.padStart(4, '20')), month - 1, Number(day)));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === Number(day);
  return exists ? date.toISOString().slice(0, 10) : undefined;
}

// While someone may sign, a date that prolongs it waits for a second person.
import { joinDeaNumber, type Details, type LaterDate } from '#contract/epcs';

/** Undefined where there is no such registration or licence. */
export function expiryOf(
  { licence, registrations }: Details,
  number: string | null,
): string | null | undefined {
  return (number === null ? licence : registrations.find((one) => joinDeaNumber(one) === number))
    ?.expiry;
}

export function withDates(
  details: Details,
  dates: { number: string | null; expiry: string | null }[],
): Details {
  const dated = <Paper extends { expiry: string | null }>(
    paper: Paper,
    number: string | null,
  ): Paper => {
    const date = dates.find((one) => one.number === number);
    return date ? { ...paper, expiry: date.expiry } : paper;
  };
  return {
    ...details,
    licence: details.licence && dated(details.licence, null),
    registrations: details.registrations.map((one) => dated(one, joinDeaNumber(one))),
  };
}

/** A registration with no date signs nothing, and a licence with none never ends. */
export function laterDatesIn(before: Details, after: Details): LaterDate[] {
  return [...after.registrations.map(joinDeaNumber), null].flatMap((number) => {
    const [was, expiry] = [expiryOf(before, number), expiryOf(after, number)];
    const isLater = expiry && was !== undefined && (was === null ? number !== null : expiry > was);
    return isLater ? { number, expiry } : [];
  });
}

// Which of a prescriber's factors an enroller has seen at work.
import { type FactorName } from '#contract/sign-in/factors';
import { subjectOf } from '#service/people/users';
import { isoTime, type ReadContext, type WriteContext } from '#service/platform/core';
import { challengesFor, type Factors } from '#service/sign-in/factors';
import { heldBy, witnessable, type Held } from './held.ts';
import { reviseEntry, type Entry } from './roster/prescriber.ts';

export async function untestedOf(
  context: ReadContext,
  factors: Factors,
  { user, record }: Entry,
): Promise<Held[]> {
  const usable: FactorName[] = (await challengesFor(context, factors, user, witnessable)).map(
    ({ factor }) => factor,
  );
  return (await heldBy(context, factors, user)).filter(
    ({ factor, deviceId }) =>
      usable.includes(factor) && !record.credentials.some((tested) => tested.deviceId === deviceId),
  );
}

export async function noteTested(context: WriteContext, entry: Entry, held: Held): Promise<Entry> {
  const credentials = [
    ...entry.record.credentials,
    { ...held, testedAt: isoTime(context.now), attested: null },
  ];
  context.audit({
    event: 'factorTested',
    subject: subjectOf(entry.user),
    detail: { factor: held.factor, device: held.label || undefined, make: held.model ?? undefined },
  });
  return reviseEntry(context, entry, { record: { ...entry.record, credentials } });
}

// Which of a prescriber's factors an enroller has seen at work.
import { type Credential } from '../../contract/epcs/index.ts';
import { factorTraits, factorName, type FactorName } from '../../contract/factors/index.ts';
import { isoTime, type ReadContext, type WriteContext } from '../core/index.ts';
import { challengesFor, type Factors } from '../factors/index.ts';
import { subjectOf, type UserRow } from '../users/index.ts';
import { reviseEntry, type Entry } from './roster/prescriber.ts';

export type Held = Pick<Credential, 'factor' | 'deviceId' | 'label' | 'model'>;

const witnessable = factorName.options.filter(
  (name) => factorTraits[name].epcs && !name.endsWith('Push'),
);

/** A password or a PIN has no device, and goes by its factor's name. */
export async function heldBy(
  context: ReadContext,
  factors: Factors,
  user: UserRow,
): Promise<Held[]> {
  const held: Held[] = [];
  for (const factor of witnessable) {
    if (!(await factors[factor].challenge(context, user))) continue;
    const devices = (await factors[factor].devices?.(context, user)) ?? [
      { id: factor, label: '', model: null },
    ];
    held.push(...devices.map(({ id, label, model }) => ({ factor, deviceId: id, label, model })));
  }
  return held;
}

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

export async function noteTested(context: WriteContext, entry: Entry, held: Held): Promise<void> {
  const credentials = [
    ...entry.record.credentials,
    { ...held, testedAt: isoTime(context.now), attested: null },
  ];
  await reviseEntry(context, entry, { record: { ...entry.record, credentials } });
  context.audit({
    event: 'factorTested',
    subject: subjectOf(entry.user),
    detail: { factor: held.factor, device: held.label || undefined, make: held.model ?? undefined },
  });
}

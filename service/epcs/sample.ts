import { isDeaNumber, isNpi, mostPrescribers, type Details } from '#contract/epcs';
import { findGroup, setMemberships } from '#service/people/groups';
import type { Sampler } from '#service/people/sample';
import { subjectOf } from '#service/people/users';
import { countOf, dayIn, days, insertMany, isAmong } from '#service/platform/core';
import { entryRow, newEntry } from './roster/prescriber.ts';
import { readEpcsSettings } from './settings.ts';

const withCheckDigit = (start: string, isValid: (whole: string) => boolean): string =>
  Array.from({ length: 10 }, (_, digit) => `${start}${digit}`).find(isValid) ?? '';

/** No real NPI begins with 9, and no real DEA number with Z. */
function inventedDetails(number: number, now: number): Details {
  const digits = String(Math.floor(number / 20)).padStart(6, '0');
  const expiry = dayIn('UTC', now + days(200 + (number % 700)));
  const deaNumber = withCheckDigit(`Z9${digits}`, isDeaNumber);
  return {
    npi: withCheckDigit(`900${digits}`, isNpi),
    emrId: `sample-${number}`,
    licence: { number: `SAMPLE-${number}`, state: 'IL', expiry },
    registrations: [{ deaNumber, suffix: null, state: 'IL', expiry }],
  };
}

/** One in twenty is on the roster. None may sign, since only people can witness and approve that. */
export const samplePrescribers: Sampler = async (context, people) => {
  const { db, now } = context;
  const room = mostPrescribers - (await countOf(db.selectFrom('prescribers')));
  const entries = people
    .filter(({ number }) => number % 20 === 4)
    .slice(0, room)
    .map(({ number, user }) => newEntry(user, inventedDetails(number, now)));
  const users = entries.map(({ user }) => user);
  await insertMany(context, 'prescribers', entries.map(entryRow));
  await db
    .updateTable('users')
    .set({ duties: 'prescriber' })
    .where(
      isAmong(
        context,
        'id',
        users.map(({ id }) => id),
      ),
    )
    .execute();
  const { physicianGroupId } = await readEpcsSettings(context);
  if (physicianGroupId)
    await setMemberships(context, await findGroup(context, physicianGroupId), users, true);
  for (const user of users)
    context.audit({ event: 'prescriberAdded', subject: subjectOf(user), detail: { sample: true } });
};

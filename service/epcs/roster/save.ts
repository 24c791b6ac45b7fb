import { isDeepStrictEqual } from 'node:util';
import {
  joinDeaNumber,
  mostPrescribers,
  type Details,
  type EnrolmentRecord,
  type LaterDate,
} from '#contract/epcs';
import { userStatus } from '#contract/people/users';
import { message, refusal } from '#contract/platform/core';
import { matchingRecords } from '#service/people/audit';
import { caselessKey, fullName, subjectOf, type UserRow } from '#service/people/users';
import { changesBetween, countOf, forAllSubjects, type WriteContext } from '#service/platform/core';
import { suspend } from '../approvals/suspensions.ts';
import { setDuty } from '../members.ts';
import { stampOf } from '../settings.ts';
import { Claimants, claimsOf } from './claims.ts';
import { expiryOf, laterDatesIn, withDates } from './later-dates.ts';
import {
  entryOf,
  newEntry,
  readRoster,
  reviseEntry,
  storeEntry,
  type Entry,
} from './prescriber.ts';
import { circumstancesOf, hasLapsed } from './standing.ts';

/** Throws if someone else, who is not deleted, has one of these numbers. */
async function refuseIfClaimed(
  context: WriteContext,
  claimants: Claimants,
  user: UserRow,
  details: Details,
): Promise<void> {
  const ids = claimants.rivalsOf(user.id, details);
  const rivals = ids.length > 0 ? await readRoster(context, ids) : [];
  const claims = claimsOf(details);
  for (const [index, what] of claims.entries()) {
    const holds = (rival: Entry): boolean =>
      rival.user.status !== userStatus.deleted && claimsOf(rival.details).includes(what);
    const owner = claims.indexOf(what) < index ? user : rivals.find(holds)?.user;
    if (owner) throw refusal('prescriberDuplicate', { what, name: fullName(owner) });
  }
}

/** A deleted person's numbers are free, so someone else may have them by the time of a restoration. */
export const refuseIfNumbersTaken = forAllSubjects(async (context, subjects) => {
  const restored = await readRoster(
    context,
    subjects.map(({ id }) => id),
  );
  if (restored.length === 0) return;
  const claimants = await new Claimants().catchUp(context);
  for (const { user, details } of restored)
    await refuseIfClaimed(context, claimants, user, details);
});

function numbersOf({ npi, licence, registrations }: Details): string[] {
  return [npi, licence?.number, ...registrations.map(joinDeaNumber)].flatMap(
    (number) => number ?? [],
  );
}

/** Whether the record now says other than what was checked against their papers. A renewal does not. */
function departsFromPapers(before: Details, after: Details): boolean {
  const hasNewNumber = numbersOf(after).some((number) => !numbersOf(before).includes(number));
  // With no date, a licence would never lapse.
  const losesLicence =
    (!!before.licence && !after.licence) || (!!before.licence?.expiry && !after.licence?.expiry);
  const movesState = before.registrations.some((known) =>
    after.registrations.some(
      (one) =>
        known.state && joinDeaNumber(one) === joinDeaNumber(known) && one.state !== known.state,
    ),
  );
  const movesLicence = !!before.licence?.state && before.licence.state !== after.licence?.state;
  return hasNewNumber || losesLicence || movesState || movesLicence;
}

export function audited({
  npi,
  emrId,
  licence,
  registrations,
}: Details): Record<string, string | null> {
  const inWords = (...parts: (string | null)[]): string => parts.filter(Boolean).join(' ');
  return {
    npi,
    emrId,
    licence: licence && inWords(licence.number, licence.state, licence.expiry),
    registrations:
      registrations.map((one) => inWords(joinDeaNumber(one), one.state, one.expiry)).join('; ') ||
      null,
  };
}

/** Whose each EMR id last was, from the log. */
async function formerEmrIds(context: WriteContext): Promise<Map<string, string | null>> {
  const records = await matchingRecords(context, { among: ['prescriberAdded', 'prescriberEdited'] })
    .where('changes', 'like', '%"emrId"%')
    .select(['sequence', 'subjectId', 'changes'])
    .execute();
  return new Map(
    records
      .sort((first, second) => first.sequence - second.sequence)
      .map(({ subjectId, changes }) => {
        const { emrId } = JSON.parse(changes) as { emrId?: { after: string | null } };
        return [caselessKey(emrId?.after ?? ''), subjectId];
      }),
  );
}

export interface Saved {
  entry: Entry;
  outcome: 'created' | 'updated' | 'unchanged';
  consequence?: string;
}

/** Returns the function that saves one person's details. The form and the importer both use it. */
export async function detailSaver(
  context: WriteContext,
  { isBySeatHolder = false, claimants = new Claimants() } = {},
): Promise<(user: UserRow, details: Details) => Promise<Saved>> {
  // A suspension cannot be undone, so none follows from a clock that is in doubt.
  const around = await circumstancesOf({ ...context, now: context.settledNow });
  await claimants.catchUp(context);
  let size: number | undefined;

  async function refuseIfTaken(user: UserRow, details: Details): Promise<void> {
    await refuseIfClaimed(context, claimants, user, details);
    const institutional = details.registrations.find(
      ({ deaNumber, suffix }) =>
        !suffix && around.facilities.some((facility) => facility.deaNumber === deaNumber),
    );
    if (institutional) throw refusal('suffixNeeded', { number: institutional.deaNumber });
  }

  async function add(user: UserRow, details: Details): Promise<Saved> {
    size ??= await countOf(context.db.selectFrom('prescribers'));
    if (size >= mostPrescribers) throw refusal('rosterFull', { limit: mostPrescribers });
    await setDuty(context, around, user.id, 'prescriber', true);
    const entry = await storeEntry(context, newEntry(user, details));
    size += 1;
    const changes = changesBetween(
      { npi: null, emrId: null, licence: null, registrations: null },
      audited(details),
    );
    context.audit({ event: 'prescriberAdded', subject: subjectOf(user), changes });
    return { entry, outcome: 'created' };
  }

  /** Those that were waiting stay, unless this edit has dealt with their registration or licence. */
  function stillWaiting(
    before: Entry,
    details: Details,
    asked: LaterDate[],
  ): EnrolmentRecord['laterDates'] {
    const waiting = before.record.laterDates;
    const isUntouched = ({ number }: LaterDate): boolean =>
      expiryOf(details, number) === expiryOf(before.details, number) &&
      asked.every((one) => one.number !== number);
    const dates = [...(waiting?.dates ?? []).filter(isUntouched), ...asked];
    const isNew = asked.some(
      (date) => !waiting?.dates.some((known) => isDeepStrictEqual(known, date)),
    );
    if (dates.length === 0) return null;
    if (waiting && !isNew) return { ...waiting, dates };
    // Whoever enters one date does not thereby stand behind the others.
    const made = stampOf(context);
    return { dates, made, vouchers: isBySeatHolder && dates.length === asked.length ? [made] : [] };
  }

  let former: ReturnType<typeof formerEmrIds> | undefined;
  /** The EMR may still know someone else by it. */
  async function takesAnothersEmrId(
    { user, details, grantedAt }: Entry,
    { emrId }: Details,
  ): Promise<boolean> {
    if (grantedAt === null || !emrId || emrId === details.emrId) return false;
    return (
      ((await (former ??= formerEmrIds(context))).get(caselessKey(emrId)) ?? user.id) !== user.id
    );
  }

  async function edit(before: Entry, wanted: Details): Promise<Saved> {
    const subject = subjectOf(before.user);
    const isUnchecked = departsFromPapers(before.details, wanted);
    const isRemapped =
      before.details.emrId === null
        ? await takesAnothersEmrId(before, wanted)
        : wanted.emrId !== before.details.emrId;
    // A date that is moved after it has passed brings nothing back by itself.
    const isLapsed = hasLapsed(before, around) || hasLapsed({ ...before, details: wanted }, around);
    const suspends = before.grantedAt !== null && (isLapsed || isUnchecked || isRemapped);
    // With no grant, the approval that is still to come is the second person.
    const asked = before.grantedAt === null || suspends ? [] : laterDatesIn(before.details, wanted);
    const details = withDates(
      wanted,
      asked.map(({ number }) => ({ number, expiry: expiryOf(before.details, number) ?? null })),
    );
    const laterDates = stillWaiting(before, details, asked);

    const changes = changesBetween(audited(before.details), audited(details));
    const isAsked = asked.length > 0 && laterDates?.made !== before.record.laterDates?.made;
    if (Object.keys(changes).length === 0 && !isAsked)
      return { entry: before, outcome: 'unchanged' };
    if (Object.keys(changes).length > 0)
      context.audit({ event: 'prescriberEdited', subject, changes });
    if (isAsked)
      context.audit({
        event: 'laterDateAsked',
        subject,
        changes: changesBetween(audited(details), audited(wanted)),
      });

    const record = { ...before.record, laterDates, ...(isUnchecked && { proofing: null }) };
    let entry = await reviseEntry(context, before, { details, record });
    if (suspends || (before.grantedAt !== null && hasLapsed(entry, around))) {
      entry = await suspend(
        context,
        entry,
        isLapsed || !suspends ? 'registrationLapsed' : 'detailsChanged',
      );
      return { entry, outcome: 'updated', consequence: message('prescribers', 'suspends') };
    }
    if (before.record.proofing && isUnchecked)
      return { entry, outcome: 'updated', consequence: message('prescribers', 'needsProofing') };
    return {
      entry,
      outcome: 'updated',
      ...(before.listId && { consequence: message('prescribers', 'voidsList') }),
    };
  }

  return async (user, details) => {
    if (user.status === userStatus.deleted) throw refusal('userDeleted', { name: fullName(user) });
    await refuseIfTaken(user, details);
    const before = await entryOf(context, user.id);
    if (before && user.id === context.actor.id && before.record.proofing)
      throw refusal('ownEpcsRecord');
    const saved = await (before ? edit(before, details) : add(user, details));
    claimants.note(user.id, details);
    return saved;
  };
}

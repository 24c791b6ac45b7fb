// What ends a prescriber's signing by itself, and warns of that.
import { joinDeaNumber, warningDays, type Credential } from '#contract/epcs';
import { message } from '#contract/platform/core';
import { factorTraits } from '#contract/sign-in/factors';
import { caselessKey, subjectOf } from '#service/people/users';
import {
  eachInSteps,
  forAllSubjects,
  inSets,
  inSteps,
  isAmong,
  type Reaction,
  type ScheduledTask,
  type WriteContext,
} from '#service/platform/core';
import type { Factors } from '#service/sign-in/factors';
import { suspend } from './approvals/suspensions.ts';
import { noteTested, untestedOf } from './credentials.ts';
import { factorOf, isChangeOfOwnSecret } from './factor-changes.ts';
import { heldBy, nameOf } from './held.ts';
import { isAtOwnDesk, takeUp } from './line/desks.ts';
import { tell } from './notices.ts';
import { entryOf, readRoster, reviseEntry, storeEntry, type Entry } from './roster/prescriber.ts';
import {
  circumstancesOf,
  daysUntil,
  hasLapsed,
  objectionToCredential,
  validRegistrations,
  type Circumstances,
} from './roster/standing.ts';
import { readEpcsSettings, seatsOf } from './settings.ts';

/** Reactivating someone is among these, so that it can never bring a grant back with it. */
export const suspendWithAccount = forAllSubjects(async (context, subjects) => {
  for (const entry of await readRoster(
    context,
    subjects.map(({ id }) => id),
  ))
    if (entry.grantedAt) await suspend(context, entry, 'accountEnded');
    else if (entry.listId) await reviseEntry(context, entry, {});
});

async function voidWitnesses(
  context: WriteContext,
  entry: Entry,
  gone: Credential[],
): Promise<Entry> {
  for (const { factor, label } of gone)
    context.audit({
      event: 'witnessVoided',
      subject: subjectOf(entry.user),
      detail: { factor, device: label || undefined },
    });
  const credentials = entry.record.credentials.filter((credential) => !gone.includes(credential));
  return reviseEntry(context, entry, { record: { ...entry.record, credentials } });
}

async function tellOfVoided(
  context: WriteContext,
  entry: Entry,
  counted: Credential[],
): Promise<void> {
  if (entry.grantedAt === null) return;
  for (const credential of counted)
    await tell(
      context,
      entry.user,
      message('epcsNotices', 'factorVoided', { name: nameOf(credential) }),
    );
}

export async function dropWitnesses(
  context: WriteContext,
  entry: Entry,
  gone: Credential[],
): Promise<Entry> {
  if (gone.length === 0) return entry;
  const revised = await voidWitnesses(context, entry, gone);
  const { rules } = await readEpcsSettings(context);
  const counted = gone.filter((one) => !objectionToCredential(rules, one));
  const isLost = counted.some(({ factor }) => factorTraits[factor].epcs !== 'knowledge');
  if (isLost && entry.grantedAt !== null) return suspend(context, revised, 'factorLost');
  await tellOfVoided(context, entry, counted);
  return revised;
}

/** A token was witnessed as one model. As another, it has been tested and no more. */
export function followTokenModel(factors: Factors): Reaction {
  return forAllSubjects(async (context, tokens) => {
    const edited = context.db.selectFrom('hardwareTokens').where(
      isAmong(
        context,
        'id',
        tokens.map(({ id }) => id),
      ),
    );
    const holders = (await edited.select('userId').execute()).flatMap(({ userId }) => userId ?? []);
    const { rules } = await readEpcsSettings(context);
    for (let entry of await readRoster(context, holders))
      for (const held of await heldBy(context, factors, entry.user)) {
        const was: Credential | undefined = entry.record.credentials.find(
          ({ deviceId }) => deviceId === held.deviceId,
        );
        if (!was || !held.model || caselessKey(held.model) === caselessKey(was.model ?? ''))
          continue;
        if (!objectionToCredential(rules, was)) await tellOfVoided(context, entry, [was]);
        entry = await noteTested(context, await voidWitnesses(context, entry, [was]), held);
      }
  });
}

export function followFactorChanges(factors: Factors): Reaction {
  return async (context, record) => {
    const { event, subject, detail } = record;
    const found = subject && (await entryOf(context, subject.id));
    if (!found) return;
    const held = await heldBy(context, factors, found.user);
    const takenOver = isChangeOfOwnSecret(context, record) ? undefined : factorOf(record);
    const hasGone = (deviceId: string): boolean =>
      deviceId === takenOver || !held.some((one) => one.deviceId === deviceId);
    const { credentials, accepted = [] } = found.record;
    const current = accepted.some(hasGone)
      ? await storeEntry(context, {
          ...found,
          record: { ...found.record, accepted: accepted.filter((id) => !hasGone(id)) },
        })
      : found;
    const entry = await dropWitnesses(
      context,
      current,
      credentials.filter(({ deviceId }) => hasGone(deviceId)),
    );
    if (event !== 'factorSet') return;

    await takeUp(context, entry.user.id, 'test');
    // A token's first code, or a capture's verification, is its live test when the line is watching.
    const { rules } = await readEpcsSettings(context);
    const isWatched =
      entry.record.proofing &&
      context.actor.id !== entry.user.id &&
      seatsOf(rules, context.actor.id).includes('proof');
    if (!isWatched || !(await isAtOwnDesk(context, entry.user.id))) return;
    const shown = (await untestedOf(context, factors, entry)).find(
      ({ factor, label, deviceId }) =>
        factor === detail?.factor &&
        (label === detail.serial || deviceId.startsWith(`${String(detail.part ?? factor)} `)),
    );
    if (shown) await noteTested(context, entry, shown);
  };
}

function warningsDue(entry: Entry, around: Circumstances) {
  const { licence } = entry.details;
  const papers = [
    ...validRegistrations(entry, around).map(
      (one) => ['registrationExpiring', joinDeaNumber(one), one.expiry] as const,
    ),
    ...(licence ? [['licenceExpiring', licence.number, licence.expiry] as const] : []),
  ];
  return papers.flatMap(([event, number, ends]) => {
    const within = ends && warningDays.findLast((limit) => daysUntil(ends, around) <= limit);
    return within
      ? { event, key: `${number} ${ends} ${within}`, detail: { number, ends, within } }
      : [];
  });
}

async function actOnPapers(
  context: WriteContext,
  entry: Entry,
  around: Circumstances,
): Promise<void> {
  if (entry.grantedAt === null) return;
  if (hasLapsed(entry, around)) return void (await suspend(context, entry, 'registrationLapsed'));
  const due = warningsDue(entry, around);
  const fresh = due.filter(({ key }) => !entry.warned.includes(key));
  for (const { event, detail } of fresh) {
    context.audit({ event, subject: subjectOf(entry.user), detail });
    await tell(context, entry.user, message('epcsNotices', event, detail));
  }
  if (fresh.length > 0) await storeEntry(context, { ...entry, warned: due.map(({ key }) => key) });
}

export const watchRegistrations: ScheduledTask = inSteps(async ({ read, step, clock }) => {
  const around = await circumstancesOf(read());
  const granted = read().db.selectFrom('prescribers').select('userId');
  const ids = (await granted.where('grantedAt', 'is not', null).execute()).map((one) => one.userId);
  const needsAction = (entry: Entry): boolean =>
    hasLapsed(entry, around) ||
    warningsDue(entry, around).some(({ key }) => !entry.warned.includes(key));
  await inSets(ids, async (some) => {
    const due = (await readRoster(read(), some)).filter(needsAction);
    await eachInSteps(step, due, async (settled, { user }) => {
      const entry = await entryOf(settled, user.id);
      if (entry)
        await actOnPapers({ ...settled, now: clock.now }, entry, await circumstancesOf(settled));
    });
  });
});

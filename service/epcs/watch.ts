// What ends a prescriber's signing by itself, and warns of that.
import { joinDeaNumber, warningDays, type Credential } from '../../contract/epcs/index.ts';
import { factorTraits } from '../../contract/factors/index.ts';
import type { AuditEntry, Chore, Reaction, WriteContext } from '../core/index.ts';
import type { Factors } from '../factors/index.ts';
import { subjectOf } from '../users/index.ts';
import { suspend } from './approvals/suspensions.ts';
import { heldBy, noteTested, untestedOf } from './credentials.ts';
import { isAtOwnDesk, takeUp } from './line/desks.ts';
import { entryOf, readRoster, reviseEntry, storeEntry, type Entry } from './roster/prescriber.ts';
import {
  circumstancesOf,
  daysUntil,
  hasLapsed,
  objectionToCredential,
  validRegistrations,
} from './roster/standing.ts';
import { readEpcsSettings, seatsOf } from './settings.ts';

/** Reactivating someone is among these, so that it can never bring a grant back with it. */
export const suspendWithAccount: Reaction = async (context, { subject }) => {
  const entry = subject && (await entryOf(context, subject.id));
  if (entry?.grantedAt) await suspend(context, entry, 'accountEnded');
  else if (entry?.listId) await reviseEntry(context, entry, {});
};

const factorOf = ({ event, detail }: AuditEntry) =>
  event === 'passwordReset' || event === 'passwordChanged' ? 'password' : detail?.factor;

/** Whoever can give a seat holder new factors can sign in their place, so the daily analysis must see it. */
export const noteSeatFactorChange: Reaction = async (context, record) => {
  const { actor = context.actor, subject, event } = record;
  const seats = seatsOf((await readEpcsSettings(context)).rules, subject?.id ?? null);
  if (seats.length > 0)
    context.audit({
      event: 'seatFactorChanged',
      actor,
      subject,
      detail: { factor: factorOf(record), change: event, seat: seats.join() },
    });
};

/**
 * Whoever set it may know it. Only a change by someone who gave the old one keeps its witness, or an
 * open session and the token would be enough to come by both factors.
 */
function secretTakenOver({ actor }: WriteContext, record: AuditEntry): unknown {
  const { event, subject, detail } = record;
  const isOwn = (record.actor ?? actor).id === subject?.id && !detail?.link;
  // With no session, it is an expired secret that is replaced in the course of a sign-in.
  if (isOwn && (event === 'passwordChanged' || !actor.sessionId)) return undefined;
  return factorOf(record);
}

async function dropWitnesses(
  context: WriteContext,
  entry: Entry,
  gone: Credential[],
): Promise<Entry> {
  if (gone.length === 0) return entry;
  for (const { factor, label } of gone)
    context.audit({
      event: 'witnessVoided',
      subject: subjectOf(entry.user),
      detail: { factor, device: label || undefined },
    });
  const credentials = entry.record.credentials.filter((credential) => !gone.includes(credential));
  const revised = await reviseEntry(context, entry, { record: { ...entry.record, credentials } });
  const { rules } = await readEpcsSettings(context);
  const isLost = gone.some(
    (one) => factorTraits[one.factor].epcs !== 'knowledge' && !objectionToCredential(rules, one),
  );
  return isLost && entry.grantedAt !== null ? suspend(context, revised, 'factorLost') : revised;
}

export function followFactorChanges(factors: Factors): Reaction {
  return async (context, record) => {
    const { event, subject, detail } = record;
    const found = subject && (await entryOf(context, subject.id));
    if (!found) return;
    const held = await heldBy(context, factors, found.user);
    const gone = found.record.credentials.filter(
      ({ deviceId }) =>
        deviceId === secretTakenOver(context, record) ||
        !held.some((one) => one.deviceId === deviceId),
    );
    const entry = await dropWitnesses(context, found, gone);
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

export const watchRegistrations: Chore = async (context) => {
  const around = await circumstancesOf(context);
  for (const entry of await readRoster(context)) {
    if (entry.grantedAt === null) continue;
    if (hasLapsed(entry, around)) {
      await suspend(context, entry, 'registrationLapsed');
      continue;
    }
    const due = validRegistrations(entry, around).flatMap((registration) => {
      const [number, ends] = [joinDeaNumber(registration), registration.expiry ?? ''];
      const within = warningDays.findLast((limit) => daysUntil(ends, around) <= limit);
      return within ? { key: `${number} ${ends} ${within}`, detail: { number, ends, within } } : [];
    });
    const fresh = due.filter(({ key }) => !entry.warned.includes(key));
    for (const { detail } of fresh)
      context.audit({ event: 'registrationExpiring', subject: subjectOf(entry.user), detail });
    if (fresh.length > 0)
      await storeEntry(context, { ...entry, warned: due.map(({ key }) => key) });
  }
};

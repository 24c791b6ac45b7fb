import { randomUUID } from 'node:crypto';
import { signingOrder, type ApprovalList, type Rules } from '#contract/epcs';
import { refusal, Refusal } from '#contract/platform/core';
import { fullName, subjectOf } from '#service/people/users';
import { isAmong, type ReadContext, type WriteContext } from '#service/platform/core';
import { entryOf, readRoster, storeEntry, type Entry } from '../roster/prescriber.ts';
import {
  circumstancesOf,
  isEnrolled,
  presentEntry,
  validRegistrations,
  type Circumstances,
} from '../roster/standing.ts';
import { demandSeat, rulesIn, stampOf } from '../settings.ts';
import type { Sign, Signature } from '../signature.ts';
import { demandCounting } from '../signing-check.ts';
import type { ListRow } from './voiding.ts';

export const signaturesOn = (list: ListRow): ApprovalList['signatures'] =>
  JSON.parse(list.signatures) as ApprovalList['signatures'];

export const entriesOn = (context: ReadContext, list: ListRow): Promise<Entry[]> =>
  readRoster(context, JSON.parse(list.userIds) as string[]);

export async function findOpenList({ db }: ReadContext, listId: string): Promise<ListRow> {
  const list = await db
    .selectFrom('approvalLists')
    .selectAll()
    .where('id', '=', listId)
    .executeTakeFirstOrThrow(() => refusal('listNotFound'));
  if (list.state !== 'open')
    throw refusal(list.state === 'void' ? 'listChanged' : 'listMovedOn', { listId });
  return list;
}

const isRegistrantsTurn = ({ mode }: Rules, seat: string): boolean =>
  mode === 'practice' && seat === 'execute';

export function signersForOthers(rules: Rules): string[] {
  const seats = signingOrder[rules.mode].filter((seat) => !isRegistrantsTurn(rules, seat));
  return [...new Set(seats.flatMap((seat) => rules.seats[seat]))];
}

/** In a practice the last to sign holds a DEA registration of their own, and signs as they would prescribe. */
async function demandRegistrant(
  context: ReadContext,
  around: Circumstances,
  { used }: Signature,
): Promise<void> {
  const own = await entryOf(context, context.actor.id ?? '');
  const isRegistrant =
    own && isEnrolled(own, around) && validRegistrations(own, around).some(({ suffix }) => !suffix);
  if (!isRegistrant) throw refusal('registrantNeeded');
  for (const { factor, deviceId } of used) demandCounting(around.rules, own, factor, deviceId);
}

/** Adds the caller's signature, in the seat whose turn it is. The last one grants signing. */
export async function signList(
  context: WriteContext,
  list: ListRow,
  sign: Sign,
): Promise<{ isGranted: boolean } | Refusal> {
  const { actor, db, now } = context;
  const around = await circumstancesOf(context);
  const rules = rulesIn(around);
  const earlier = signaturesOn(list);
  const [seat = 'execute', next] = signingOrder[rules.mode].slice(earlier.length);
  if (earlier.some(({ byId }) => byId === actor.id)) throw refusal('sameSigner');
  demandSeat(context, rules, [seat]);

  const entries = await entriesOn(context, list);
  for (const entry of entries) {
    const isOwn = entry.user.id === actor.id && !isRegistrantsTurn(rules, seat);
    if (!isOwn && presentEntry({ ...entry, listId: null }, around).isReadyForApproval) continue;
    context.concerns(subjectOf(entry.user));
    throw refusal(isOwn ? 'ownEpcsRecord' : 'notReadyForApproval', { name: fullName(entry.user) });
  }
  const signature = await sign(context);
  if (signature instanceof Refusal) return signature;
  if (isRegistrantsTurn(rules, seat)) await demandRegistrant(context, around, signature);

  const signed = {
    state: next ? ('open' as const) : ('granted' as const),
    signatures: JSON.stringify([...earlier, { ...stampOf(context), seat }]),
  };
  await db
    .insertInto('approvalLists')
    .values({ id: list.id, userIds: list.userIds, begunAt: list.begunAt, ...signed })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(signed))
    .execute();
  const userIds = entries.map(({ user }) => user.id);
  await db
    .updateTable('prescribers')
    .set({ listId: list.id })
    .where(isAmong(context, 'userId', userIds))
    .execute();
  for (const entry of entries) {
    const subject = subjectOf(entry.user);
    context.audit({
      subject,
      detail: { listId: list.id, seat, people: entries.length, factors: signature.factors },
    });
    if (next) continue;
    await storeEntry(context, { ...entry, listId: null, grantedAt: now, suspendedFor: null });
    context.audit({ event: 'signingGranted', subject, detail: { listId: list.id } });
  }
  return { isGranted: !next };
}

/** A list that is not stored until it has its first signature. */
export async function draftList(
  context: ReadContext,
  shown: { uniqueUserId: string; version: number }[],
): Promise<ListRow> {
  const versions = new Map(shown.map(({ uniqueUserId, version }) => [uniqueUserId, version]));
  const entries = await readRoster(context, [...versions.keys()]);
  if (entries.length < versions.size) throw refusal('prescriberNotFound');
  for (const { user, version, listId } of entries) {
    if (version !== versions.get(user.id)) throw refusal('listChanged');
    if (listId) throw refusal('alreadyListed', { name: fullName(user) });
  }
  const userIds = JSON.stringify([...versions.keys()]);
  return { id: randomUUID(), state: 'open', userIds, signatures: '[]', begunAt: context.now };
}

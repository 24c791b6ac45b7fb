// What waits for a second person, beside the lists.
import { sql, type SqlBool } from 'kysely';
import { approvals, epcs, type Change, type Rules } from '#contract/epcs';
import { refusal, Refusal } from '#contract/platform/core';
import { findUser, fullName, signedInUser, subjectOf } from '#service/people/users';
import {
  changesBetween,
  handle,
  handleInSteps,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import type { Factors } from '#service/sign-in/factors';
import { acceptFactors, awaitingApproval, newFactorsOf, vouchWith } from '../new-factors.ts';
import { expiryOf, withDates } from '../roster/later-dates.ts';
import {
  findEntry,
  idsOnRoster,
  readRoster,
  reviseEntry,
  storeEntry,
  type Entry,
} from '../roster/prescriber.ts';
import { audited } from '../roster/save.ts';
import { signingName } from '../roster/standing.ts';
import { areTwoPeople, vouchedBy } from '../seats/second-person.ts';
import { kindOf, readSigners, settleSigner, signerOf, unconfirmedOf } from '../seats/signer.ts';
import {
  demandSeat,
  readEpcsSettings,
  rulesIn,
  seatsOf,
  signingSeats,
  stampOf,
} from '../settings.ts';
import { prepareAnswers, prepareSignature } from '../signature.ts';
import { dropWitnesses } from '../watch.ts';

type Waiting = Omit<Change, 'mayApprove'>;

function changesOf(entry: Entry): Waiting[] {
  const { user, version, record, details } = entry;
  const whose = {
    uniqueUserId: user.id,
    fullName: signingName(entry),
    version,
    factors: [],
    dates: [],
  };
  const factors = awaitingApproval(entry);
  const witnesses = factors.flatMap(({ attested }) => attested ?? []);
  const [made] = witnesses;
  const waiting: Waiting[] = made
    ? [{ ...whose, kind: 'factors', factors, made, vouchers: witnesses }]
    : [];
  if (!record.laterDates) return waiting;
  const dates = record.laterDates.dates.map((date) => ({
    ...date,
    was: expiryOf(details, date.number) ?? null,
  }));
  return [...waiting, { ...whose, ...record.laterDates, kind: 'dates', dates }];
}

async function seatChanges(
  context: ReadContext,
  factors: Factors,
  userId?: string,
): Promise<Waiting[]> {
  const waiting: Waiting[] = [];
  for (const signer of await readSigners(context, userId))
    if (signer.change)
      waiting.push({
        ...signer.change,
        kind: 'seatFactors',
        uniqueUserId: signer.userId,
        fullName: fullName(await findUser(context, signer.userId)),
        ...{
          version: signer.version,
          factors: await unconfirmedOf(context, factors, signer),
          dates: [],
        },
      });
  return waiting;
}

function objectionToApprover(
  { actor }: ReadContext,
  rules: Rules | null,
  change: Waiting,
): Refusal | undefined {
  const seats = seatsOf(rules, actor.id);
  const needed =
    change.kind === 'seatFactors' ? (['proof', ...signingSeats] as const) : signingSeats;
  if (!needed.some((seat) => seats.includes(seat)))
    return refusal('seatNeeded', { seat: needed.join(', ') });
  // A practice's registrant completes their own grant, and so their own renewal too.
  const isOwnRenewal =
    change.kind === 'dates' && rules?.mode === 'practice' && seats.includes('execute');
  if (actor.id === change.uniqueUserId && !isOwnRenewal) return refusal('ownEpcsRecord');
  return change.vouchers.some(({ byId }) => byId === actor.id) ? refusal('sameSigner') : undefined;
}

export async function listChanges(
  context: ReadContext,
  factors: Factors,
  roster: Entry[],
): Promise<Change[]> {
  const { rules } = await readEpcsSettings(context);
  if (!rules) return [];
  const all = [...(await seatChanges(context, factors)), ...roster.flatMap(changesOf)];
  return all.map((change) => ({
    ...change,
    mayApprove: !objectionToApprover(context, rules, change),
  }));
}

/** Word for word the condition of an index. */
export const mayHaveChanges = sql<SqlBool>`(record like '%"awaitsApproval":true%' or record like '%"laterDates":{%')`;

/** Without reading the whole roster, since every dashboard asks. */
export async function countChanges(context: ReadContext, factors: Factors): Promise<number> {
  const roster = await readRoster(context, await idsOnRoster(context, mayHaveChanges));
  return (await listChanges(context, factors, roster)).length;
}

async function findChange(
  context: ReadContext,
  factors: Factors,
  { kind, uniqueUserId }: Pick<Change, 'kind' | 'uniqueUserId'>,
): Promise<Waiting> {
  context.concerns(subjectOf(await findUser(context, uniqueUserId)));
  const theirs =
    kind === 'seatFactors'
      ? await seatChanges(context, factors, uniqueUserId)
      : changesOf(await findEntry(context, uniqueUserId));
  const change = theirs.find((one) => one.kind === kind);
  if (!change) throw refusal('changeNotFound');
  return change;
}

/** Says whether the caller's word, with those before it, was enough. */
async function approve(
  context: WriteContext,
  factors: Factors,
  waiting: Waiting,
): Promise<boolean> {
  const { kind, uniqueUserId, made, vouchers } = vouchedBy(waiting, stampOf(context));
  const signer = kind === 'seatFactors' && (await signerOf(context, uniqueUserId));
  if (signer) return settleSigner(context, factors, signer, { made, vouchers });

  const entry = await findEntry(context, uniqueUserId);
  const { laterDates } = entry.record;
  // Its witness is a seat holder too.
  if (kind === 'factors' || !laterDates) return !!(await acceptFactors(context, entry, {}));
  if (!(await areTwoPeople(context, { made, vouchers }))) {
    await storeEntry(context, {
      ...entry,
      record: { ...entry.record, laterDates: { ...laterDates, vouchers } },
    });
    return false;
  }
  const details = withDates(entry.details, laterDates.dates);
  await reviseEntry(context, entry, { details, record: { ...entry.record, laterDates: null } });
  context.audit({
    event: 'prescriberEdited',
    subject: subjectOf(entry.user),
    detail: { proposedBy: made.by },
    changes: changesBetween(audited(entry.details), audited(details)),
  });
  return true;
}

export function changeHandlers(factors: Factors): Handler[] {
  return [
    handleInSteps(approvals.approveChange, async ({ answers, version, ...which }, reading) => {
      const sign = await prepareSignature(reading, factors, answers);
      return async (context) => {
        const change = await findChange(context, factors, which);
        const objection = objectionToApprover(
          context,
          (await readEpcsSettings(context)).rules,
          change,
        );
        if (objection) throw objection;
        if (change.version !== version) throw refusal('recordChanged');
        const signature = await sign(context);
        if (signature instanceof Refusal) return signature;
        context.audit({
          subject: subjectOf(await findUser(context, change.uniqueUserId)),
          detail: { waited: change.kind, factors: signature.factors },
        });
        return { isDone: await approve(context, factors, change) };
      };
    }),

    handle(approvals.rejectChange, async ({ note, ...which }, context) => {
      await findChange(context, factors, which);
      demandSeat(context, rulesIn(await readEpcsSettings(context)), signingSeats);
      const entry = await findEntry(context, which.uniqueUserId);
      context.audit({
        subject: subjectOf(entry.user),
        detail: { waited: which.kind, because: note },
      });
      if (which.kind === 'factors') await dropWitnesses(context, entry, awaitingApproval(entry));
      else await reviseEntry(context, entry, { record: { ...entry.record, laterDates: null } });
    }),

    handle(epcs.ownNewFactors, async (_, context) => {
      const waiting = await newFactorsOf(context, factors, await signedInUser(context), {
        inLine: false,
      });
      return { rows: waiting?.newFactors ?? [], by: waiting?.by ?? [] };
    }),

    handleInSteps(epcs.vouchOwn, async ({ shown, ...answer }, reading) => {
      if (!kindOf(answer.factor)) throw refusal('factorDoesNotVouch');
      const settle = await prepareAnswers(reading, factors, [answer]);
      return async (context) => {
        const used = await settle(context);
        if (used instanceof Refusal) return used;
        const deviceId = used[0]?.deviceId ?? answer.factor;
        const hasVouched = await vouchWith(context, factors, await signedInUser(context), {
          deviceId,
          shown,
          inLine: false,
        });
        if (!hasVouched) throw refusal('factorDoesNotVouch');
        return {};
      };
    }),
  ];
}

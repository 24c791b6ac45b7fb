// The mode, the seats and the factors that count: set once by an owner, and from then on by two people.
import { randomUUID } from 'node:crypto';
import { invalidFields, message, refusal, Refusal } from '../../contract/core/index.ts';
import { epcs, seat, type Rules, type ShownRules } from '../../contract/epcs/index.ts';
import { dutyPermissions } from '../../contract/roles/index.ts';
import { userStatus } from '../../contract/users/index.ts';
import {
  changesBetween,
  handle,
  handleInSteps,
  type AuditEntry,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '../core/index.ts';
import type { Factors } from '../factors/index.ts';
import { findUser, fullName, subjectOf, type UserHook } from '../users/index.ts';
import { voidOpenLists } from './approvals/voiding.ts';
import { setDuty } from './members.ts';
import {
  demandSeat,
  readEpcsSettings,
  rulesIn,
  saveEpcsSettings,
  seatsOf,
  signingSeats,
  stampOf,
  type EpcsSettings,
} from './settings.ts';
import { prepareSignature } from './signature.ts';

const holdersIn = (rules: Rules | null): string[] => [
  ...new Set(Object.values(rules?.seats ?? {}).flat()),
];

export async function presentRules(context: ReadContext, rules: Rules): Promise<ShownRules> {
  const seats: ShownRules['seats'] = { proof: [], approve: [], enter: [], execute: [] };
  for (const uniqueUserId of holdersIn(rules)) {
    const named = { uniqueUserId, fullName: fullName(await findUser(context, uniqueUserId)) };
    for (const held of seatsOf(rules, uniqueUserId)) seats[held].push(named);
  }
  return { ...rules, seats };
}

export async function changesTo(
  context: ReadContext,
  before: Rules | null,
  after: Rules,
): Promise<NonNullable<AuditEntry['changes']>> {
  const listed = (items: string[]): string | null => items.toSorted().join(', ') || null;
  const inWords = async (rules: Rules): Promise<Record<string, string | null>> => {
    const { mode, seats, tokenModels, laboratoryReports } = await presentRules(context, rules);
    return {
      mode,
      ...Object.fromEntries(
        seat.options.map((name) => [
          `${name}Seat`,
          listed(seats[name].map((holder) => holder.fullName)),
        ]),
      ),
      tokenModels: listed(tokenModels.map(({ model, certificate }) => `${model} (${certificate})`)),
      laboratoryReports: listed(laboratoryReports.map((report) => Object.values(report).join(' '))),
    };
  };
  const changes = changesBetween(before ? await inWords(before) : {}, await inWords(after));
  return Object.fromEntries(
    Object.entries(changes).filter(([, change]) => change.before !== change.after),
  );
}

async function refuseIfUnsound(
  context: ReadContext,
  current: Rules | null,
  rules: Rules,
): Promise<void> {
  if (rules.mode === 'practice' && rules.seats.approve.length > 0)
    throw invalidFields({ approve: message('fields', 'noApproveSeat') });
  for (const userId of holdersIn(rules)) {
    const user = await findUser(context, userId);
    const [held, name] = [seatsOf(rules, userId), fullName(user)];
    if (held.filter((one) => signingSeats.includes(one)).length > 1)
      throw refusal('twoSeats', { name });
    const isGaining = held.some((one) => !seatsOf(current, userId).includes(one));
    if (isGaining && user.status !== userStatus.active) throw refusal('userInactive', { name });
  }
}

/** The proofing seat brings an enroller's permissions, which nobody can give who lacks them. */
function refuseIfAboveCaller({ actor }: ReadContext, current: Rules, rules: Rules): void {
  const addsProofer = rules.seats.proof.some((userId) => !current.seats.proof.includes(userId));
  if (addsProofer && !dutyPermissions.enroller.every((name) => actor.permissions.includes(name)))
    throw refusal('permissionsAboveYours');
}

async function reseat(
  context: WriteContext,
  settings: EpcsSettings,
  before: Rules | null,
): Promise<void> {
  for (const userId of new Set([...holdersIn(before), ...holdersIn(settings.rules)])) {
    const [was, is] = [seatsOf(before, userId), seatsOf(settings.rules, userId)];
    if (was.join() === is.join()) continue;
    if (was.includes('proof') !== is.includes('proof'))
      await setDuty(context, settings, userId, 'enroller', is.includes('proof'));
    await setDuty(
      context,
      settings,
      userId,
      'approver',
      is.some((one) => signingSeats.includes(one)),
    );
    context.audit({
      event: 'seatChanged',
      subject: subjectOf(await findUser(context, userId)),
      changes: { seats: { before: was.join(', ') || null, after: is.join(', ') || null } },
    });
  }
}

async function enact(
  context: WriteContext,
  rules: Rules,
  detail: AuditEntry['detail'],
): Promise<Record<string, never>> {
  const { rules: before, beganAt } = await readEpcsSettings(context);
  await refuseIfUnsound(context, before, rules);
  context.audit({ detail, changes: await changesTo(context, before, rules) });
  const saved = await saveEpcsSettings(context, {
    rules,
    proposal: null,
    beganAt: beganAt ?? context.now,
  });
  await reseat(context, saved, before);
  await voidOpenLists(context, 'rulesChanged');
  return {};
}

export const vacateSeats: UserHook = async (context, user) => {
  const { rules } = await readEpcsSettings(context);
  if (!rules || seatsOf(rules, user.id).length === 0) return;
  const seats = { ...rules.seats };
  for (const name of seat.options) seats[name] = seats[name].filter((userId) => userId !== user.id);
  await reseat(context, await saveEpcsSettings(context, { rules: { ...rules, seats } }), rules);
};

function proposalIn(
  { proposal }: EpcsSettings,
  proposalId: string,
): NonNullable<EpcsSettings['proposal']> {
  if (proposal?.proposalId !== proposalId) throw refusal('proposalNotFound');
  return proposal;
}

/** A seat holder who gains nothing by it. Only where there is none may an owner stand in. */
async function refuseIfNoSecondPerson(
  context: ReadContext,
  current: Rules,
  { rules, made }: NonNullable<EpcsSettings['proposal']>,
): Promise<void> {
  const { actor } = context;
  const gains = (userId: string | null): boolean =>
    seatsOf(rules, userId).some((one) => !seatsOf(current, userId).includes(one));
  if (actor.id === made.byId) throw refusal('sameSigner');
  if (gains(actor.id)) throw refusal('ownEpcsRecord');
  const holders = signingSeats.flatMap((name) => current.seats[name]);
  // Or two people with no seat could pass every holder over, by offering each a new one.
  const isByHolder = holders.includes(made.byId ?? '');
  const others = holders.filter((id) => id !== made.byId && !(isByHolder && gains(id)));
  const people = await Promise.all(others.map((userId) => findUser(context, userId)));
  const isAnyLeft = people.some(({ status }) => status === userStatus.active);
  if (isAnyLeft || !actor.permissions.includes('owners.manage'))
    demandSeat(context, current, signingSeats);
}

export function ruleHandlers(factors: Factors): Handler[] {
  return [
    handle(epcs.appoint, async (rules, context) => {
      if ((await readEpcsSettings(context)).rules) throw refusal('epcsRulesSet');
      return enact(context, rules, { firstAppointment: true });
    }),

    handleInSteps(epcs.propose, async ({ rules, answers }, reading) => {
      const sign = await prepareSignature(reading, factors, answers);
      return async (context) => {
        const settings = await readEpcsSettings(context);
        const current = rulesIn(settings);
        if (settings.proposal) throw refusal('proposalOpen');
        await refuseIfUnsound(context, current, rules);
        refuseIfAboveCaller(context, current, rules);
        const signature = await sign(context);
        if (signature instanceof Refusal) return signature;
        await saveEpcsSettings(context, {
          proposal: { proposalId: randomUUID(), rules, made: stampOf(context) },
        });
        context.audit({
          detail: { factors: signature.factors },
          changes: await changesTo(context, current, rules),
        });
        return {};
      };
    }),

    handleInSteps(epcs.confirm, async ({ proposalId, answers }, reading) => {
      proposalIn(await readEpcsSettings(reading), proposalId);
      const sign = await prepareSignature(reading, factors, answers);
      return async (context) => {
        const settings = await readEpcsSettings(context);
        const proposal = proposalIn(settings, proposalId);
        await refuseIfNoSecondPerson(context, rulesIn(settings), proposal);
        const signature = await sign(context);
        if (signature instanceof Refusal) return signature;
        return enact(context, proposal.rules, {
          proposedBy: proposal.made.by,
          factors: signature.factors,
        });
      };
    }),

    handle(epcs.dropProposal, async ({ proposalId }, context) => {
      const { made } = proposalIn(await readEpcsSettings(context), proposalId);
      await saveEpcsSettings(context, { proposal: null });
      context.audit({ detail: { proposedBy: made.by } });
      return {};
    }),
  ];
}

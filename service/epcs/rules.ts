// The mode, the seats and the factors that count: set once by an owner, and from then on by two people.
import { randomUUID } from 'node:crypto';
import { epcs, seat, type Rules, type ShownRules } from '#contract/epcs';
import { dutyPermissions } from '#contract/people/roles';
import { userStatus } from '#contract/people/users';
import { invalidFields, message, refusal, Refusal } from '#contract/platform/core';
import { matchingRecords } from '#service/people/audit';
import { findUser, fullName, subjectOf, userNamed, type UserHook } from '#service/people/users';
import {
  changesBetween,
  handle,
  handleInSteps,
  isAmong,
  type AuditEntry,
  type Caller,
  type Handler,
  type ReadContext,
  type Runtime,
  type WriteContext,
} from '#service/platform/core';
import type { Factors } from '#service/sign-in/factors';
import { voidOpenLists } from './approvals/voiding.ts';
import { setDuty } from './members.ts';
import { areTwoPeople } from './seats/second-person.ts';
import { addSigner, countAllFactors, signerOf } from './seats/signer.ts';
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
    throw refusal('permissionsAboveYours', { role: message('roles', '8') });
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

/** Someone is watched from when they are proposed, so that nobody can take them over before the confirmation. */
async function keepSignersOf(
  context: WriteContext,
  { rules, proposal }: EpcsSettings,
): Promise<void> {
  const watched = [...holdersIn(rules), ...holdersIn(proposal?.rules ?? null)];
  await context.db
    .deleteFrom('signers')
    .where((row) => row.not(isAmong(context, 'userId', watched)))
    .execute();
}

export async function isUnappointed(context: ReadContext): Promise<boolean> {
  const seated = matchingRecords(context, { event: 'seatChanged' }).select('sequence').limit(1);
  return (await seated.executeTakeFirst()) === undefined;
}

/** With fewer, no two people could ever change them. */
function refuseIfTooFew({ seats }: Rules): void {
  if (new Set(signingSeats.flatMap((name) => seats[name])).size < 2) throw refusal('tooFewSeated');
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
  await keepSignersOf(context, saved);
  await voidOpenLists(context, 'rulesChanged');
  return {};
}

export const vacateSeats: UserHook = async (context, user) => {
  const { rules } = await readEpcsSettings(context);
  if (!rules || seatsOf(rules, user.id).length === 0) return;
  const seats = { ...rules.seats };
  for (const name of seat.options) seats[name] = seats[name].filter((userId) => userId !== user.id);
  const saved = await saveEpcsSettings(context, { rules: { ...rules, seats } });
  await reseat(context, saved, rules);
  await keepSignersOf(context, saved);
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

  // Each of the two has signed, so whichever of them holds a seat is known to be that person.
  const parties = [made, stampOf(context)];
  const vouchers = parties.filter(({ byId }) => seatsOf(current, byId).length > 0);
  const other = parties.find((party) => !vouchers.includes(party)) ?? made;
  if (!(await areTwoPeople(context, { made: other, vouchers })))
    throw refusal('secondPersonUnproven');
}

/** For when too few seat holders are left. Whoever can run the command has the database itself. */
export function confirmAsHost(
  factors: Factors,
  runtime: Runtime,
  caller: Caller,
  { userName }: { userName: string | undefined },
): Promise<unknown> {
  if (userName === undefined)
    return runtime.write(caller, 'epcsRulesChanged', async (context) => {
      const { proposal } = await readEpcsSettings(context);
      if (!proposal) throw refusal('proposalNotFound');
      return enact(context, proposal.rules, { proposedBy: proposal.made.by });
    });
  return runtime.write(caller, 'seatFactorsConfirmed', async (context) => {
    const user = await userNamed(context, userName);
    if (!user) throw refusal('userNotFound');
    const signer = await signerOf(context, user.id);
    if (!signer?.change) throw refusal('changeNotFound');
    await countAllFactors(context, factors, signer);
  });
}

export function ruleHandlers(factors: Factors): Handler[] {
  return [
    handle(epcs.appoint, async (rules, context) => {
      if (!(await isUnappointed(context))) throw refusal('epcsRulesSet');
      await refuseIfUnsound(context, null, rules);
      refuseIfTooFew(rules);
      for (const userId of holdersIn(rules))
        await addSigner(context, factors, userId, { isFirst: true });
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
        refuseIfTooFew(rules);
        const signature = await sign(context);
        if (signature instanceof Refusal) return signature;
        for (const userId of holdersIn(rules).filter((id) => !holdersIn(current).includes(id)))
          await addSigner(context, factors, userId, { isFirst: false });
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
      await keepSignersOf(context, await saveEpcsSettings(context, { proposal: null }));
      context.audit({ detail: { proposedBy: made.by } });
    }),
  ];
}

import { epcs, seat, signingOrder, type ChecklistItem, type SetUp } from '#contract/epcs';
import { userStatus } from '#contract/people/users';
import { invalidFields, message } from '#contract/platform/core';
import { factorTraits } from '#contract/sign-in/factors';
import { stockedMakes } from '#service/methods/hardware-tokens';
import { findGroup } from '#service/people/groups';
import { findUser, fullName } from '#service/people/users';
import {
  changesBetween,
  countOf,
  handle,
  type Handler,
  type ReadContext,
} from '#service/platform/core';
import type { Factors } from '#service/sign-in/factors';
import { directoryFilling } from '#service/sync/directories';
import { heldBy } from './held.ts';
import { fillPhysicianGroup, refuseIfGroupsOverlap, setDuty } from './members.ts';
import { changesTo, isUnappointed, presentRules } from './rules.ts';
import { readEpcsSettings, saveEpcsSettings, seatsOf, type EpcsSettings } from './settings.ts';

async function checklistOf(
  context: ReadContext,
  factors: Factors,
  settings: EpcsSettings,
): Promise<SetUp['checklist']> {
  const { db } = context;
  const { rules, facilities, enrollerGroupId, physicianGroupId } = settings;
  const mode = rules?.mode ?? 'institution';
  const holders = await Promise.all(
    [...new Set(Object.values(rules?.seats ?? {}).flat())].map((id) => findUser(context, id)),
  );
  const active = holders.filter(({ status }) => status === userStatus.active);
  const unequipped: string[] = [];
  for (const user of active) {
    const kinds = (await heldBy(context, factors, user)).map(
      ({ factor }) => factorTraits[factor].epcs,
    );
    if (!kinds.includes('knowledge') || !kinds.includes('token')) unequipped.push(fullName(user));
  }

  const order = ['proof', ...signingOrder[mode]];
  const seats = seat.options
    .filter((name) => order.includes(name))
    .map((name) => {
      const seated = active.filter(({ id }) => seatsOf(rules, id).includes(name));
      return [name, seated.length >= order.filter((needed) => needed === name).length] as const;
    });
  const done: Partial<Record<ChecklistItem, boolean>> = {
    rules: rules !== null,
    ...Object.fromEntries(seats),
    secondFactors: active.length > 0 && unequipped.length === 0,
    tokenModel: (rules?.tokenModels.length ?? 0) > 0,
    ...(mode === 'institution' && { facility: facilities.length > 0 }),
    groups: !!enrollerGroupId && !!physicianGroupId,
    station: (await countOf(db.selectFrom('stations').where('status', '=', 'approved'))) > 0,
    roster: (await countOf(db.selectFrom('prescribers'))) > 0,
    application: (await countOf(db.selectFrom('applications').where('status', '=', 'active'))) > 0,
  };
  return (Object.entries(done) as [ChecklistItem, boolean][]).map(([item, isDone]) => ({
    item,
    isDone,
    names: item === 'secondFactors' ? unequipped : [],
  }));
}

async function groupOf(
  context: ReadContext,
  groupId: string | null,
): Promise<SetUp['enrollerGroup']> {
  return groupId ? { groupId, groupName: (await findGroup(context, groupId)).name } : null;
}

async function audited(
  context: ReadContext,
  settings: EpcsSettings,
): Promise<Record<string, string | null>> {
  return {
    facilities:
      settings.facilities.map(({ name, deaNumber }) => `${name} (${deaNumber})`).join(', ') || null,
    enrollerGroup: (await groupOf(context, settings.enrollerGroupId))?.groupName ?? null,
    physicianGroup: (await groupOf(context, settings.physicianGroupId))?.groupName ?? null,
  };
}

export function setUpHandlers(factors: Factors): Handler[] {
  return [
    handle(epcs.setUp, async (_, context) => {
      const settings = await readEpcsSettings(context);
      const { rules, proposal, facilities } = settings;
      return {
        rules: rules && (await presentRules(context, rules)),
        proposal: proposal && {
          ...proposal,
          changes: await changesTo(context, rules, proposal.rules),
        },
        facilities,
        enrollerGroup: await groupOf(context, settings.enrollerGroupId),
        physicianGroup: await groupOf(context, settings.physicianGroupId),
        checklist: await checklistOf(context, factors, settings),
        stockedModels: await stockedMakes(context),
        isUnappointed: await isUnappointed(context),
        ownSeats: seatsOf(rules, context.actor.id),
      };
    }),

    handle(epcs.saveSettings, async (change, context) => {
      const numbers = change.facilities?.map(({ deaNumber }) => deaNumber) ?? [];
      if (new Set(numbers).size < numbers.length)
        throw invalidFields({ deaNumber: message('fields', 'facilityTwice') });
      // A sync would undo what Lanyard puts in, and one person in both groups would fail it.
      for (const field of ['enrollerGroupId', 'physicianGroupId'] as const) {
        const name = change[field] && (await directoryFilling(context, change[field]));
        if (name) throw invalidFields({ [field]: message('fields', 'groupIsMirror', { name }) });
      }
      const before = await readEpcsSettings(context);
      const after = await saveEpcsSettings(context, change);
      if (after.enrollerGroupId && after.enrollerGroupId === after.physicianGroupId)
        throw invalidFields({ enrollerGroupId: message('fields', 'groupsMustDiffer') });
      context.audit({
        changes: changesBetween(await audited(context, before), await audited(context, after)),
      });

      await refuseIfGroupsOverlap(context, after);
      if (change.enrollerGroupId)
        for (const userId of after.rules?.seats.proof ?? [])
          await setDuty(context, after, userId, 'enroller', true);
      if (change.physicianGroupId)
        await fillPhysicianGroup(context, after, change.physicianGroupId);
    }),
  ];
}

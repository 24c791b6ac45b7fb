// Duties, and the two groups that mirror them. Belonging to either group grants nothing.
import { sql } from 'kysely';
import type { Duty } from '#contract/people/roles';
import { refusal } from '#contract/platform/core';
import { findGroup, isInGroup, setMembership, setMemberships } from '#service/people/groups';
import { dutiesOf, findUser, fullName, updateUser } from '#service/people/users';
import type { Reaction, ReadContext, WriteContext } from '#service/platform/core';
import { readEpcsSettings, type EpcsSettings } from './settings.ts';

export async function setDuty(
  context: WriteContext,
  settings: EpcsSettings,
  userId: string,
  duty: Duty,
  isHeld: boolean,
): Promise<void> {
  const user = await findUser(context, userId);
  const duties = [...dutiesOf(user).filter((other) => other !== duty), ...(isHeld ? [duty] : [])];
  await updateUser(context, user, { duties: duties.join() || null });
  const groupId = {
    enroller: settings.enrollerGroupId,
    prescriber: settings.physicianGroupId,
    approver: null,
  }[duty];
  if (!groupId) return;
  await setMembership(context, await findGroup(context, groupId), user, isHeld);
  await refuseIfGroupsOverlap(context, settings);
}

export async function fillPhysicianGroup(
  context: WriteContext,
  settings: EpcsSettings,
  groupId: string,
): Promise<void> {
  const { db } = context;
  const missing = await db
    .selectFrom('users')
    .selectAll()
    .where('id', 'in', db.selectFrom('prescribers').select('userId'))
    .where((user) => user.not(isInGroup(context, groupId)))
    .execute();
  await setMemberships(context, await findGroup(context, groupId), missing, true);
  await refuseIfGroupsOverlap(context, settings);
}

export async function refuseIfGroupsOverlap(
  context: ReadContext,
  { enrollerGroupId, physicianGroupId }: EpcsSettings,
): Promise<void> {
  if (!enrollerGroupId || !physicianGroupId) return;
  const { db } = context;
  // From the enrollers, who are few.
  const asPhysician = db
    .selectFrom('groupMembers as physician')
    .select('physician.userId')
    .where('physician.groupId', '=', physicianGroupId)
    .where('physician.userId', '=', sql.ref<string>('groupMembers.userId'));
  const inBoth = await db
    .selectFrom('groupMembers')
    .select('userId')
    .where('groupId', '=', enrollerGroupId)
    .where((row) => row.exists(asPhysician))
    .limit(1)
    .executeTakeFirst();
  if (inBoth)
    throw refusal('epcsGroupsOverlap', { name: fullName(await findUser(context, inBoth.userId)) });
}

// Once for a write, which may be an import of thousands. Its changes are all made by now.
const checked = new WeakSet<WriteContext>();

export const keepGroupsApart: Reaction = async (context) => {
  if (checked.has(context)) return;
  checked.add(context);
  await refuseIfGroupsOverlap(context, await readEpcsSettings(context));
};

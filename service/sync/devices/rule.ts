// Who may sign in at a workstation, and what a tap does there.
import { roleIds } from '#contract/people/roles';
import { message } from '#contract/platform/core';
import type { UserRow } from '#service/people/users';
import type { ReadContext } from '#service/platform/core';
import type { SignInPolicy } from '#service/sign-in/decision';
import { callingDevice, type DeviceRow } from './device.ts';

export interface Rule {
  id: string;
  name: string;
  /** Empty for everyone. */
  groupIds: string[];
  workstationGroupIds: string[];
  tapSignsOut: boolean;
}

declare module '#service/platform/core' {
  interface CompanyTables {
    accessRules: { id: string; settings: string };
  }
}

export async function readRules({ db }: ReadContext): Promise<Rule[]> {
  const rows = await db.selectFrom('accessRules').selectAll().execute();
  return rows
    .map(({ id, settings }) => ({ ...(JSON.parse(settings) as Omit<Rule, 'id'>), id }))
    .sort((first, second) => first.name.localeCompare(second.name));
}

async function rulesCovering(context: ReadContext, device: DeviceRow): Promise<Rule[]> {
  const { workstationGroupId } = device;
  if (!workstationGroupId) return [];
  return (await readRules(context)).filter((rule) =>
    rule.workstationGroupIds.includes(workstationGroupId),
  );
}

export async function doesTapSignOut(context: ReadContext, device: DeviceRow): Promise<boolean> {
  return (
    device.isAutoLogin === 1 ||
    (await rulesCovering(context, device)).some((rule) => rule.tapSignsOut)
  );
}

/** Why this person may not sign in there, in the words of the log. */
async function objectionAt(
  context: ReadContext,
  device: DeviceRow,
  user: UserRow,
): Promise<string | undefined> {
  const { db } = context;
  if (!device.isActive) return message('rulings', 'deviceInactive', { name: device.name });
  const rules = await rulesCovering(context, device);
  if (rules.length === 0) return undefined;

  const isItsUser = await db
    .selectFrom('deviceUsers')
    .select('userId')
    .where('deviceId', '=', device.id)
    .where('userId', '=', user.id)
    .executeTakeFirst();
  const memberships = await db
    .selectFrom('groupMembers')
    .select('groupId')
    .where('userId', '=', user.id)
    .execute();
  const admits = ({ groupIds }: Rule): boolean =>
    groupIds.length === 0 || memberships.some(({ groupId }) => groupIds.includes(groupId));
  if (isItsUser || rules.some(admits)) return undefined;
  const names = rules.map((rule) => rule.name).join(', ');
  return message('rulings', 'desktopAccess', { name: device.name, rules: names });
}

const ownerRoles: number[] = [roleIds.owner, roleIds.superAdministrator];

/** For a session that began before the rule was saved. An owner must still be able to mend it. */
export async function objectionHere(
  context: ReadContext,
  user: UserRow,
): Promise<string | undefined> {
  const device = !ownerRoles.includes(user.roleId) && (await callingDevice(context));
  return device ? objectionAt(context, device, user) : undefined;
}

export function withDesktopAccess(policy: SignInPolicy): SignInPolicy {
  return async (context, situation) => {
    const ruling = await policy(context, situation);
    // An operator who asks what someone could do is at their own desk, which says nothing of that.
    const isSigningIn = context.actor.kind === 'anonymous' && !situation.application;
    const device = isSigningIn && !ruling.denial && (await callingDevice(context));
    const decidedBy = device && (await objectionAt(context, device, situation.user));
    if (!decidedBy) return ruling;
    // Someone must be able to mend a bad rule, so an owner loses only the tap.
    return ownerRoles.includes(situation.user.roleId)
      ? { ...ruling, first: ruling.first.filter((factor) => factor !== 'badge'), decidedBy }
      : { ...ruling, denial: 'policyDenied', decidedBy };
  };
}

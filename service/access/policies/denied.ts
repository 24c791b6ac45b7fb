import { setImmediate as breathe } from 'node:timers/promises';
import type { UserQuery } from '#service/people/users';
import type { ReadContext, Subject } from '#service/platform/core';
import type { Decide } from '#service/sign-in/decision';
import { dependsOnPlace, fitEveryAddress } from './decide.ts';
import { readRulebook } from './rulebook.ts';

/**
 * Narrows people to those whom some rule denies wherever they are, so that a pass over a whole
 * company need put only them to the access decision. Undefined where there is no such rule.
 */
async function mayBeDeniedEverywhere(
  context: ReadContext,
  applicationId: string,
  people: UserQuery,
): Promise<UserQuery | undefined> {
  const rulebook = await readRulebook(context);
  const { rules, policies } = rulebook;
  const own = policies.find(({ applicationIds }) => applicationIds.includes(applicationId));
  const denies = rules.filter(
    (rule) =>
      rule.action === 'deny' &&
      (rule.policyId === null || rule.policyId === own?.id) &&
      (rule.applicationIds.length === 0 || rule.applicationIds.includes(applicationId)),
  );
  const denying = fitEveryAddress(rulebook, denies)
    ? denies
    : denies.filter((rule) => !dependsOnPlace(rule));
  if (denying.length === 0) return undefined;
  if (denying.some(({ groupIds }) => groupIds.length === 0)) return people;

  const groupIds = denying.flatMap((rule) => rule.groupIds);
  const members = context.db
    .selectFrom('groupMembers')
    .select('userId')
    .where('groupId', 'in', groupIds);
  return people.where('id', 'in', members);
}

/** Only a rule counts here: an unpaid plan must not close a hospital's accounts in other systems. */
export async function deniedAmong(
  context: ReadContext,
  decide: Decide,
  application: Subject,
  people: UserQuery,
): Promise<Set<string>> {
  const doubtful = await mayBeDeniedEverywhere(context, application.id, people);
  const denied = new Set<string>();
  for (const user of (await doubtful?.selectAll().execute()) ?? []) {
    const { denial } = await decide(context, { user, actingFor: user, application, place: null });
    if (denial === 'policyDenied') denied.add(user.id);
    await breathe();
  }
  return denied;
}

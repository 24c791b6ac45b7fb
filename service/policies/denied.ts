import type { ReadContext } from '../core/index.ts';
import type { UserQuery } from '../users/index.ts';
import { dependsOnPlace } from './decide.ts';
import { readRulebook } from './rulebook.ts';

/**
 * Narrows people to those whom some rule denies wherever they are, so that a pass over a whole
 * company need put only them to the access decision. Undefined where there is no such rule.
 */
export async function mayBeDeniedEverywhere(
  context: ReadContext,
  applicationId: string,
  people: UserQuery,
): Promise<UserQuery | undefined> {
  const { rules, policies } = await readRulebook(context);
  const own = policies.find(({ applicationIds }) => applicationIds.includes(applicationId));
  const denying = rules.filter(
    (rule) =>
      rule.action === 'deny' &&
      !dependsOnPlace(rule) &&
      (rule.policyId === null || rule.policyId === own?.id) &&
      (rule.applicationIds.length === 0 || rule.applicationIds.includes(applicationId)),
  );
  if (denying.length === 0) return undefined;
  if (denying.some(({ groupIds }) => groupIds.length === 0)) return people;

  const groupIds = denying.flatMap((rule) => rule.groupIds);
  const members = context.db
    .selectFrom('groupMembers')
    .select('userId')
    .where('groupId', 'in', groupIds);
  return people.where('id', 'in', members);
}

import { hash } from 'node:crypto';
import { userStatus } from '#contract/people/users';
import type { Person } from '../connectors/index.ts';
import type { Link } from '../links.ts';
import type { Reading } from './read.ts';

export interface Wanted {
  person: Person;
  seen: string;
  mappedRoleId: number | null;
}

export interface Plan {
  leavers: { link: Link; why: 'disabled' | 'gone' }[];
  /** They were deleted here, and have left there since. They count towards no hold. */
  deletedLeavers: Plan['leavers'];
  changed: (Wanted & { link: Link })[];
  newcomers: Wanted[];
  /** The ids of those who are enabled there, and whom something else has removed here. */
  keptOut: string[];
  /** How many of its people are active before the run. */
  active: number;
}

export function planOf(
  { people, disabled, scopes, unread }: Reading,
  links: Map<string, Link>,
): Plan {
  const plan: Plan = {
    leavers: [],
    deletedLeavers: [],
    changed: [],
    newcomers: [],
    keptOut: [],
    active: 0,
  };
  const withRoles = scopes.filter(({ roleId }) => roleId);

  for (const person of people.values()) {
    const link = links.get(person.externalId);
    if (!person.isEnabled || link?.status === null) continue;
    if (link && link.status !== userStatus.active && !link.hasLeft) plan.keptOut.push(link.userId);
    if (link?.status === userStatus.deleted) continue;
    const seen = hash('sha256', JSON.stringify(person.fields), 'base64url').slice(0, 22);
    // The mirror of a missing group can be edited here, so it gives its role to nobody new.
    const giver = withRoles.find(
      (scope) =>
        scope.includes(person) && (!scope.isMissing || scope.roleId === link?.mappedRoleId),
    );
    const wanted = { person, seen, mappedRoleId: giver?.roleId ?? null };
    if (!link) plan.newcomers.push(wanted);
    else if (link.seen !== seen || link.hasLeft || link.mappedRoleId !== wanted.mappedRoleId)
      plan.changed.push({ ...wanted, link });
  }

  for (const link of links.values()) {
    const isActive = link.status === userStatus.active;
    if (isActive) plan.active += 1;
    else if (link.status !== userStatus.deleted || link.hasLeft) continue;
    const leavers = isActive ? plan.leavers : plan.deletedLeavers;
    if (disabled.has(link.externalId)) leavers.push({ link, why: 'disabled' });
    else if (!people.has(link.externalId) && !unread.has(link.externalId))
      leavers.push({ link, why: 'gone' });
  }
  return plan;
}

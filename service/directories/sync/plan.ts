import { hash } from 'node:crypto';
import { userStatus } from '../../../contract/users/index.ts';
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
  changed: (Wanted & { link: Link })[];
  newcomers: Wanted[];
  /** How many of its people are active before the run. */
  active: number;
}

export function planOf(
  { people, disabled, scopes, gaps }: Reading,
  links: Map<string, Link>,
): Plan {
  const plan: Plan = { leavers: [], changed: [], newcomers: [], active: 0 };
  const isComplete = gaps.length === 0;
  const withRoles = scopes.filter(({ roleId }) => roleId);

  for (const person of people.values()) {
    const link = links.get(person.externalId);
    // Someone who was deleted here stays so.
    if (!person.isEnabled || link?.status === null || link?.status === userStatus.deleted) continue;
    const seen = hash('sha256', JSON.stringify(person.fields), 'base64url').slice(0, 22);
    const found = withRoles.find((scope) => scope.includes(person))?.roleId ?? null;
    const keepsRole = link && !isComplete && !link.hasLeft;
    const wanted = { person, seen, mappedRoleId: keepsRole ? link.mappedRoleId : found };
    if (!link) plan.newcomers.push(wanted);
    else if (link.seen !== seen || link.hasLeft || link.mappedRoleId !== wanted.mappedRoleId)
      plan.changed.push({ ...wanted, link });
  }

  for (const link of links.values()) {
    if (link.status !== userStatus.active) continue;
    plan.active += 1;
    if (disabled.has(link.externalId)) plan.leavers.push({ link, why: 'disabled' });
    else if (isComplete && !people.has(link.externalId)) plan.leavers.push({ link, why: 'gone' });
  }
  return plan;
}

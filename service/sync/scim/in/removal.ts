// What users and groups share: a removal is applied whatever else is wrong with its request.
import { holdsAll, isRefusal, message, type Refusal } from '#contract/platform/core';
import type { Roles } from '#service/people/roles';
import { permissionsHeldBy, type UserRow } from '#service/people/users';
import type { ReadContext, WriteContext } from '#service/platform/core';
import { printable } from '../log.ts';
import type { Client } from './tokens.ts';

const mostFaultsNamed = 5;

/** Its own people always. Anyone else only if the token's maker could have changed them. */
export function mayRemove(
  { actor }: ReadContext,
  { forLeavers }: Client,
  roles: Roles,
  user: UserRow,
): boolean {
  const needed = ['users.deactivate', ...permissionsHeldBy(roles, user)] as const;
  return user.sourceId === actor.id || holdsAll(forLeavers, needed);
}

/** Undoes a part that is refused, and adds its refusal to `faults`. */
export async function unlessRefused<Value>(
  context: WriteContext,
  faults: Refusal[],
  part: () => Promise<Value>,
): Promise<Value | undefined> {
  try {
    return await context.tentatively(part);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    faults.push(error);
    return undefined;
  }
}

function reasonOf({ failure }: Refusal): string {
  if (failure.error !== 'invalidInput') return failure.message;
  return Object.entries(failure.fields ?? {})
    .map(([attribute, problem]) => message('errors', 'scimInvalidValue', { attribute, problem }))
    .join(' ');
}

export const reasonsOf = (faults: Refusal[]): string =>
  printable([...new Set(faults.slice(0, mostFaultsNamed).map(reasonOf))].join(' '));

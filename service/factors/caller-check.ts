import { factorName, type FactorName } from '../../contract/factors/index.ts';
import type { CallerVerification } from '../../contract/users/index.ts';
import type { ReadContext } from '../core/index.ts';
import { demandVerification, type UserRow } from '../users/index.ts';
import type { Factors } from './factor.ts';

/** Only a newcomer, who has no factor yet, gets one with no check. A badge alone opens nothing. */
export async function needsVerification(
  context: ReadContext,
  factors: Factors,
  user: UserRow,
): Promise<boolean> {
  if (user.id === context.actor.id) return false;
  for (const name of factorName.options)
    if (name !== 'badge' && (await factors[name].challenge(context, user))) return true;
  return false;
}

/** For an operator who sets or removes someone's factors. Returns what the log must say of the check. */
export async function verifyIfNeeded(
  context: ReadContext,
  factors: Factors,
  user: UserRow,
  change: { names: readonly FactorName[]; verification: CallerVerification | undefined },
): ReturnType<typeof demandVerification> {
  const { names, verification } = change;
  const isNeeded =
    names.some((name) => name !== 'badge') && (await needsVerification(context, factors, user));
  return verification || isNeeded ? demandVerification(context, user, verification) : {};
}

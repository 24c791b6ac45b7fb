import type { CallerVerification } from '#contract/people/users';
import { factorName, type FactorName } from '#contract/sign-in/factors';
import { demandVerification, type UserRow } from '#service/people/users';
import { demandFreshFactor, type ReadContext } from '#service/platform/core';
import { demandFreshFactorOver } from './administrators.ts';
import type { Factors } from './factor.ts';

/** False for a newcomer. A badge does not count, since alone it opens nothing. */
export async function holdsAnySecret(
  context: ReadContext,
  factors: Factors,
  user: UserRow,
): Promise<boolean> {
  for (const name of factorName.options)
    if (name !== 'badge' && (await factors[name].challenge(context, user))) return true;
  return false;
}

/** Only a newcomer gets a factor from an operator with no check. */
export async function needsVerification(
  context: ReadContext,
  factors: Factors,
  user: UserRow,
): Promise<boolean> {
  return user.id !== context.actor.id && holdsAnySecret(context, factors, user);
}

/** For an operator who sets or removes someone's factors. Returns what the log must say of the check. */
export async function verifyIfNeeded(
  context: ReadContext,
  factors: Factors,
  user: UserRow,
  change: { names: readonly FactorName[]; verification: CallerVerification | undefined },
): ReturnType<typeof demandVerification> {
  const { names, verification } = change;
  if (user.id === context.actor.id) demandFreshFactor(context);
  if (names.length > 0) await demandFreshFactorOver(context, user);
  const isNeeded =
    names.some((name) => name !== 'badge') && (await needsVerification(context, factors, user));
  return verification || isNeeded ? demandVerification(context, user, verification) : {};
}

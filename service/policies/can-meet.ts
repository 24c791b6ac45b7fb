import { isFallback, type FactorName } from '../../contract/factors/index.ts';
import type { ReadContext } from '../core/index.ts';
import { challengesFor, type Factors } from '../factors/index.ts';
import { secondFactorsAfter, type Ruling } from '../sessions/index.ts';
import type { UserRow } from '../users/index.ts';

/** What a person can sign in with day after day. A fallback code runs out, so it is not counted. */
export async function factorsHeldBy(
  context: ReadContext,
  factors: Factors,
  user: UserRow,
): Promise<FactorName[]> {
  const challenges = await challengesFor(context, factors, user);
  return challenges.map(({ factor }) => factor).filter((factor) => !isFallback(factor));
}

/** `openers` are the factors that the entrance can begin with. */
export function canMeet(
  ruling: Ruling,
  held: readonly FactorName[],
  openers: readonly FactorName[],
): boolean {
  return ruling.first
    .filter((first) => held.includes(first) && openers.includes(first))
    .some(
      (first) => secondFactorsAfter(ruling, first)?.some((name) => held.includes(name)) ?? true,
    );
}

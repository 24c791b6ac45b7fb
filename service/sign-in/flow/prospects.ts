import type { FactorName } from '#contract/sign-in/factors';
import type { UserRow } from '#service/people/users';
import type { ReadContext } from '#service/platform/core';
import { enrolmentOffer, canMeet, type Decision } from '#service/sign-in/decision';
import type { Factors } from '#service/sign-in/factors';
import { factorsHeldBy } from './own-factors.ts';

interface Prospects {
  outcome: 'allowed' | 'mustEnrol' | 'lacksFactors';
  held: FactorName[];
  first: FactorName[];
}

/** For a preview: how a sign-in would go with what the person holds. `openers` can begin one there. */
export async function prospectsOf(
  context: ReadContext,
  factors: Factors,
  asked: { user: UserRow; decision: Decision; openers: readonly FactorName[]; enrols: boolean },
): Promise<Prospects> {
  const { user, decision, openers, enrols } = asked;
  const held = await factorsHeldBy(context, factors, user);
  const first = decision.first.filter((name) => openers.includes(name));
  if (await canMeet(decision, held, openers)) return { outcome: 'allowed', held, first };

  for (const name of first.filter((one) => enrols && held.includes(one))) {
    const { offered } = await enrolmentOffer(context, factors, { user, decision, proven: [name] });
    if (offered.length > 0) return { outcome: 'mustEnrol', held, first };
  }
  return { outcome: 'lacksFactors', held, first };
}

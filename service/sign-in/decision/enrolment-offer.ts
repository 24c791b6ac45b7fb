// Who may enrol a second factor for themselves, with no session or with one that has shown only a password.
import type { ErrorName } from '#contract/platform/core';
import { heldFactors, isFallback, isOfKind, type FactorName } from '#contract/sign-in/factors';
import { isAdministrator, type UserRow } from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import { hours, type ReadContext } from '#service/platform/core';
import { holdsAnyOf, type Factors } from '#service/sign-in/factors';
import { factorHistoryOf } from './factor-history.ts';
import type { Decision } from './ruling.ts';

/** Long enough for the person to find that their password has been changed. */
const waitAfterReset = hours(24);

/** The setting binds end users. Administrators always look after their own. */
export async function mayEnrol(context: ReadContext, user: UserRow): Promise<boolean> {
  return (await readSettings(context)).isEnableEnrollment || isAdministrator(context, user);
}

/** Otherwise a stolen password would be enough after a lost phone, and a mailbox would be both factors. */
export async function needsVouching(context: ReadContext, user: UserRow): Promise<boolean> {
  const { hasLostFactor, resetByMailAt, mayEnrolUntil } = await factorHistoryOf(context, user);
  if ((mayEnrolUntil ?? 0) > context.now) return false;
  return hasLostFactor === 1 || (resetByMailAt ?? -Infinity) > context.now - waitAfterReset;
}

export interface EnrolmentOffer {
  /** What would meet the demand. */
  wanted: readonly FactorName[];
  /** Those of them that can be enrolled now. */
  offered: FactorName[];
  /** What they are told where that is none. */
  objection: ErrorName;
}

/** `proven` is what they have given in this sign-in, first factor first. */
export async function enrolmentOffer(
  context: ReadContext,
  factors: Factors,
  { user, decision, proven }: { user: UserRow; decision: Decision; proven: readonly FactorName[] },
): Promise<EnrolmentOffer> {
  const [first] = proven;
  const wanted = ((first && (await decision.after(first))) ?? []).filter(
    (name) => !isFallback(name),
  );
  const objection = decision.isMailWithheld ? 'mailNotEnough' : 'factorNotEnrolled';
  if (!first || wanted.length === 0 || (await holdsAnyOf(context, factors, user, wanted)))
    return { wanted, offered: [], objection };

  const hasCode = proven.some(isFallback);
  const isNew = async (): Promise<boolean> => {
    // A copied badge must not be able to give itself a second factor.
    if (!isOfKind(first, 'known', 'provider')) return false;
    for (const name of heldFactors) if (await factors[name].challenge(context, user)) return false;
    return !(await needsVouching(context, user));
  };
  const mayBringOwn =
    !decision.isMailWithheld && (await mayEnrol(context, user)) && (hasCode || (await isNew()));

  const offered: FactorName[] = [];
  for (const name of wanted) {
    const factor = factors[name];
    const offer = await factor.firstUse?.offer(context, user, hasCode || decision.needsTwo);
    const isAllowed = offer === 'assigned' || (offer === 'own' && mayBringOwn);
    if (isAllowed && ((await factor.isAvailable?.(context)) ?? true)) offered.push(name);
  }
  return decision.forbidsEnrolmentHere && offered.length > 0
    ? { wanted, offered: [], objection: 'enrolmentNotHere' }
    : { wanted, offered, objection };
}

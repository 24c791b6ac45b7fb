// From what the rules demand to what this person is asked, which depends on who they are and what they hold.
import { message } from '#contract/platform/core';
import {
  areApart,
  fallbackFactors,
  heldFactors,
  isOfKind,
  makeTwo,
  type FactorName,
} from '#contract/sign-in/factors';
import type { ReadContext } from '#service/platform/core';
import type { Factors } from '#service/sign-in/factors';
import { factorHistoryOf, holdsOrOwesFactor } from './factor-history.ts';
import type { Decision, Ruling, Situation } from './ruling.ts';

const isMail = (name: FactorName): boolean => isOfKind(name, 'mail');

/** For where a second factor is needed, and no workflow names one that will do. */
function usualAfter(first: FactorName): FactorName[] {
  const others = first === 'badge' ? (['pin'] as const) : (['password', ...heldFactors] as const);
  return others.filter((name) => makeTwo(first, name) || (isMail(first) && areApart(first, name)));
}

export async function withFactorsAsked(
  context: ReadContext,
  factors: Factors,
  situation: Omit<Situation, 'application' | 'place'> & { hasPermissions: boolean },
  { second, sparesAdministrators, ...ruling }: Ruling,
): Promise<Decision> {
  const { user, hasPermissions, isAtEmbeddedConsole, isAlreadyIn } = situation;
  const named = second ?? [];

  const isMailWithheld =
    !hasPermissions &&
    [...ruling.first, ...named].some(isMail) &&
    (await factorHistoryOf(context, user)).resetByMailAt !== null;
  const counts = (name: FactorName): boolean =>
    !isMail(name) || !(hasPermissions || isMailWithheld);

  const isSpared = sparesAdministrators ? sparesAdministrators === 'here' : !!isAtEmbeddedConsole;
  const needsTwo = hasPermissions && !isSpared;

  // Looked up only when it matters, which it never does for a badge or a passkey.
  let holding: Promise<boolean> | undefined;
  const holdsOne = async (): Promise<boolean> =>
    !isAlreadyIn &&
    sparesAdministrators !== 'here' &&
    (holding ??= holdsOrOwesFactor(context, factors, user));

  async function after(first: FactorName): Promise<readonly FactorName[] | null> {
    // A badge's number can be copied, so whatever the rules say, it never signs anyone in alone.
    if (named.length === 0 && first === 'badge') return ['pin'];
    if (named.length === 0 && first === 'passkey') return null;

    const mustBeTwo = needsTwo || ((hasPermissions || second === null) && (await holdsOne()));
    if (named.length === 0 && !mustBeTwo) return null;

    const usable = named.filter(
      (name) => counts(name) && (mustBeTwo ? makeTwo : areApart)(first, name),
    );
    // A workflow that would take mail or a PIN takes anything stronger from those whom these do not serve.
    const isWidened =
      usable.length === 0 ||
      (hasPermissions &&
        named.some((name) => !usable.includes(name) && isOfKind(name, 'mail', 'known')));
    return [...new Set([...usable, ...(isWidened ? usualAfter(first) : []), ...fallbackFactors])];
  }

  const isRaised =
    needsTwo && (named.length === 0 || named.some((name) => isOfKind(name, 'known', 'mail')));
  const reasons = [ruling.decidedBy, isRaised && message('rules', 'forAdministrators')];

  return {
    ...ruling,
    first: ruling.first.filter(counts),
    decidedBy: reasons.filter(Boolean).join(' + ') || null,
    ...{ after, needsTwo, isRaised, isMailWithheld },
  };
}

/** For a session, whose factors came in any order. Any one of these brings it closer. Null when it is met. */
export async function stillWanted(
  decision: Decision,
  proven: readonly FactorName[],
): Promise<FactorName[] | null> {
  const begun = decision.first.filter((name) => proven.includes(name));
  const wanted = new Set(begun.length > 0 ? [] : decision.first);
  for (const first of begun) {
    const next = await decision.after(first);
    if (!next || next.some((name) => proven.includes(name))) return null;
    for (const name of next) wanted.add(name);
  }
  return [...wanted];
}

/** Whether these factors are a way in. `openers` are those that the entry point can begin with. */
export async function canMeet(
  decision: Decision,
  held: readonly FactorName[],
  openers: readonly FactorName[],
): Promise<boolean> {
  const first = decision.first.filter((name) => openers.includes(name));
  return (await stillWanted({ ...decision, first }, held)) === null;
}

// What every feature needs when a person adds or removes a factor of their own.
import { refusal } from '#contract/platform/core';
import {
  areTwo,
  factorsThatBegin,
  heldFactors,
  isFallback,
  type FactorName,
} from '#contract/sign-in/factors';
import { signedInUser, subjectOf, type UserRow } from '#service/people/users';
import type { ReadContext } from '#service/platform/core';
import { mayEnrol, needsVouching, canMeet, type SignInRules } from '#service/sign-in/decision';
import { challengesFor, holdsAnyOf, placeOf, type Factors } from '#service/sign-in/factors';
import { factorsOfSession, ownSession } from '#service/sign-in/sessions';

export async function selfEnroller(context: ReadContext): Promise<UserRow> {
  const user = await signedInUser(context);
  context.concerns(subjectOf(user));
  if (!(await mayEnrol(context, user))) throw refusal('enrolmentDisabled');
  return user;
}

/** For a phone, a passkey or a badge. What a sign-in would refuse to a password alone is refused here too. */
export async function secondFactorEnroller(
  context: ReadContext,
  { factors, decide }: SignInRules,
): Promise<UserRow> {
  const [user, session] = [await selfEnroller(context), await ownSession(context)];
  const isExcused = session.isAtEmbeddedConsole && context.actor.permissions.length > 0;
  if (isExcused || areTwo(factorsOfSession(session))) return user;

  const place = placeOf(context.request);
  if ((await decide(context, { user, application: null, place })).forbidsEnrolmentHere)
    throw refusal('enrolmentNotHere');
  // Someone who holds one has just been asked for it, as a fresh factor.
  if (
    (await needsVouching(context, user)) &&
    !(await holdsAnyOf(context, factors, user, heldFactors))
  )
    throw refusal('enrolmentNeedsCode');
  return user;
}

/** What a person can sign in with day after day. A fallback code runs out, so it is not counted. */
export async function factorsHeldBy(
  context: ReadContext,
  factors: Factors,
  user: UserRow,
): Promise<FactorName[]> {
  const challenges = await challengesFor(context, factors, user);
  return challenges.map(({ factor }) => factor).filter((factor) => !isFallback(factor));
}

async function canSignInHere(
  context: ReadContext,
  { factors, decide }: SignInRules,
  user: UserRow,
): Promise<boolean> {
  const decision = await decide(context, {
    user,
    application: null,
    place: placeOf(context.request),
    isAtEmbeddedConsole: (await ownSession(context)).isAtEmbeddedConsole === 1,
  });
  return canMeet(
    decision,
    await factorsHeldBy(context, factors, user),
    factorsThatBegin('lanyard'),
  );
}

/** Runs a removal, and refuses it if it takes away the caller's own last way of meeting the policy. */
export async function removeUnlessLast<Value>(
  context: ReadContext,
  rules: SignInRules,
  user: UserRow,
  remove: () => Promise<Value>,
): Promise<Value> {
  const couldSignIn = user.id === context.actor.id && (await canSignInHere(context, rules, user));
  const value = await remove();
  if (couldSignIn && !(await canSignInHere(context, rules, user))) throw refusal('lastFactor');
  return value;
}

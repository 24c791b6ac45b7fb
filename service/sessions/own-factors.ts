// What every feature needs when a person adds or removes a factor of their own.
import { refusal } from '../../contract/core/index.ts';
import { consoleFirstFactors, isFallback } from '../../contract/factors/index.ts';
import { readSettings } from '../companies/index.ts';
import type { ReadContext } from '../core/index.ts';
import { challengesFor, placeOf } from '../factors/index.ts';
import { signedInUser, subjectOf, type UserRow } from '../users/index.ts';
import { secondFactorsAfter, type SignInRules } from './ruling.ts';
import { actorFor } from './session.ts';

/** The setting binds end users. Administrators always look after their own. */
export async function mayEnrol(context: ReadContext, user: UserRow): Promise<boolean> {
  if ((await readSettings(context)).isEnableEnrollment) return true;
  return (await actorFor(context, user)).permissions.length > 0;
}

export async function selfEnroller(context: ReadContext): Promise<UserRow> {
  const user = await signedInUser(context);
  context.concerns(subjectOf(user));
  // For a session that began before the portal was closed.
  const isShutOut =
    !(await readSettings(context)).isUserPortalEnabled &&
    (await actorFor(context, user)).permissions.length === 0;
  if (isShutOut) throw refusal('portalDisabled');
  if (!(await mayEnrol(context, user))) throw refusal('enrolmentDisabled');
  return user;
}

async function canSignInHere(
  context: ReadContext,
  { factors, policy }: SignInRules,
  user: UserRow,
): Promise<boolean> {
  const ruling = await policy(context, {
    user,
    application: null,
    place: placeOf(context.request),
  });
  const firsts = ruling.first.filter((name) => consoleFirstFactors.includes(name));
  for (const { factor } of await challengesFor(context, factors, user, firsts)) {
    const second = secondFactorsAfter(ruling, factor)?.filter((name) => !isFallback(name));
    if (!second || (await challengesFor(context, factors, user, second)).length > 0) return true;
  }
  return false;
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

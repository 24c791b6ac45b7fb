// The steps of a sign-in, which are the same at the console, on a hosted page and for an application.
import { refusal, type Refusal } from '#contract/platform/core';
import { isFallback, type FactorName, type Prompt } from '#contract/sign-in/factors';
import type { EnrolmentNeeded, FactorNeeded } from '#contract/sign-in/sessions';
import { findUser, shownName, subjectOf, whyOut, type UserRow } from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import type { ReadContext, WriteContext } from '#service/platform/core';
import { enrolmentOffer, noteMayEnrol, type SignInRules } from '#service/sign-in/decision';
import {
  challengesFor,
  findOpenFlow,
  finishFlow,
  keepFlowOpen,
  startFlow,
  type Flow,
  type Occasion,
} from '#service/sign-in/factors';
import { demandOn, occasionOf, refusalAt, whereabouts, type EntryPoint } from './entry-point.ts';

/** Only an entry point that `enrols` ever gives `EnrolmentNeeded`, and has it in its `Done`. */
export async function advance<Done>(
  context: WriteContext,
  entryPoint: EntryPoint<Done>,
  user: UserRow,
  proven: FactorName[],
  { skipsEnrolment = false } = {},
): Promise<FactorNeeded | Done | Refusal> {
  const { factors, startedBy } = entryPoint;
  const { decision, objection, next, detail } = await demandOn(context, entryPoint, user, proven);
  const open = async (kind: Flow['kind']) => ({
    flowId: await startFlow(context, { kind, userId: user.id, factors: proven, startedBy }),
    displayName: shownName(user, await readSettings(context)),
  });

  const challenges = await challengesFor(context, factors, user, next ?? []);
  if (challenges.length > 0)
    return { state: 'factorNeeded', ...(await open('signIn')), challenges };

  // After a temporary code they may be in already, and still lack what tomorrow's sign-in will need.
  const mayLackOne = next ? !objection : proven.some(isFallback) && !skipsEnrolment;
  const offer = mayLackOne && (await enrolmentOffer(context, factors, { user, decision, proven }));
  if (entryPoint.enrols && offer && offer.offered.length > 0) {
    if (proven.some(isFallback)) await noteMayEnrol(context, user);
    const step = { ...(await open('signInEnrolment')), factors: offer.offered, canSkip: !next };
    return { state: 'enrolmentNeeded', ...step } satisfies EnrolmentNeeded as Done;
  }
  if (!next) return entryPoint.complete(context, user, proven, detail);

  const failure = objection ?? (offer ? offer.objection : 'factorNotEnrolled');
  const named = objection ? proven : next.filter((name) => !isFallback(name));
  context.audit({
    event: entryPoint.event ?? 'signIn',
    subject: subjectOf(user),
    failure,
    detail: { factors: named.join(), ...detail },
  });
  return refusalAt(entryPoint, failure);
}

/** The person of an open flow, and what they may give next, or enrol. */
export async function resume(
  context: ReadContext,
  entryPoint: EntryPoint,
  flowId: string,
  kind: Flow['kind'][] = ['signIn'],
) {
  const flow = await findOpenFlow(context, flowId, { kind, startedBy: entryPoint.startedBy });
  const [user, proven] = [await findUser(context, flow.userId), flow.factors];
  context.concerns(subjectOf(user));

  const { decision, objection, next } = await demandOn(context, entryPoint, user, proven);
  if (objection) throw refusalAt(entryPoint, objection);
  if (flow.kind === 'signInEnrolment') {
    const offer = await enrolmentOffer(context, entryPoint.factors, { user, decision, proven });
    return { user, proven, next: offer.offered, offer };
  }
  if (!next) throw refusal('flowExpired');
  return { user, proven, next };
}

/** For a factor whose enrolment begins with a call of its own. */
export async function enrollerAt(
  context: WriteContext,
  entryPoint: EntryPoint,
  { flowId, factor }: { flowId: string; factor: FactorName },
): Promise<UserRow> {
  const { user, offer } = await resume(context, entryPoint, flowId, ['signIn', 'signInEnrolment']);
  if (!offer?.offered.includes(factor)) throw refusal('factorNotExpected');
  await entryPoint.checkCaller?.(context);
  return user;
}

export async function leaveEnrolmentAt<Done>(
  context: WriteContext,
  entryPoint: EntryPoint<Done>,
  flowId: string,
): Promise<FactorNeeded | Done | Refusal> {
  const { user, proven } = await resume(context, entryPoint, flowId, ['signInEnrolment']);
  await entryPoint.checkCaller?.(context);
  await finishFlow(context, flowId);
  return advance(context, entryPoint, user, proven, { skipsEnrolment: true });
}

export async function remainingAt(
  context: ReadContext,
  entryPoint: EntryPoint,
  flowId: string,
): Promise<FactorNeeded> {
  const { user, next } = await resume(context, entryPoint, flowId);
  const challenges = await challengesFor(context, entryPoint.factors, user, next);
  const displayName = shownName(user, await readSettings(context));
  return { state: 'factorNeeded', flowId, displayName, challenges };
}

/** Begins with a name alone. That tells who exists, so it is only for a caller with a credential. */
export async function beginAt<Done>(
  context: WriteContext,
  entryPoint: EntryPoint<Done>,
  userId: string | undefined,
): Promise<FactorNeeded | Done | Refusal> {
  const user = userId && (await findUser(context, userId));
  if (user) {
    context.concerns(subjectOf(user));
    return advance(context, entryPoint, user, []);
  }

  const event = entryPoint.event ?? 'signIn';
  context.audit({ event, failure: 'unknownUser', detail: whereabouts(entryPoint) });
  return refusal('userNotFound');
}

/** Sends a code or a push, for a sign-in or for anything else. */
export async function sendPrompt(
  context: WriteContext,
  { factors }: SignInRules,
  user: UserRow,
  { factor, occasion }: { factor: FactorName; occasion: Occasion },
): Promise<Prompt> {
  const out = whyOut(user, context.now);
  if (out) throw refusal(out);
  if (!(await factors[factor].challenge(context, user))) throw refusal('factorNotEnrolled');
  const prompt = await factors[factor].prompt?.(context, user, occasion);
  if (!prompt) throw refusal('factorNotExpected');
  context.audit({
    event: 'promptSent',
    subject: subjectOf(user),
    detail: { factor, purpose: occasion.purpose },
  });
  return prompt;
}

export const unexpected = (
  entryPoint: EntryPoint,
  factor: FactorName,
  proven: FactorName[] = [],
): Refusal => refusal(entryPoint.objectionTo?.(factor, proven) ?? 'factorNotExpected');

export async function promptAt(
  context: WriteContext,
  entryPoint: EntryPoint,
  { flowId, factor }: { flowId: string; factor: FactorName },
): Promise<Prompt> {
  const { user, proven, next } = await resume(context, entryPoint, flowId);
  if (!next.includes(factor)) throw unexpected(entryPoint, factor, proven);
  await entryPoint.checkCaller?.(context);
  const prompt = await sendPrompt(context, entryPoint, user, {
    factor,
    occasion: occasionOf(entryPoint, flowId),
  });
  await keepFlowOpen(context, flowId, prompt.expiresIn);
  return prompt;
}

// One answer in a sign-in, with the limits on guessing around it.
import { refusal } from '#contract/platform/core';
import { isOfKind, type FactorName } from '#contract/sign-in/factors';
import type { FactorNeeded } from '#contract/sign-in/sessions';
import { caselessKey, subjectOf, userNamed, type UserRow } from '#service/people/users';
import {
  aboutPerson,
  networkOf,
  type Commit,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { finishFlow, holdsAnyOf, type Verdict } from '#service/sign-in/factors';
import { actorFor, browserSessionQuestion } from '#service/sign-in/sessions';
import {
  countFailureFrom,
  countUnknownBadge,
  failuresFrom,
  forgetFailuresFrom,
  refusalOfStrangers,
  refuseIfAddressSpent,
  slowIfSprayed,
  unknownTarget,
} from './address-limit.ts';
import {
  hasFailedAt,
  isPaused,
  refusalForKnownPerson,
  refusalForStranger,
  settleAttempt,
  type AttemptFailure,
} from './attempt.ts';
import { demandOn, occasionOf, whereabouts, type EntryPoint } from './entry-point.ts';
import { originOf, type Origin } from './places.ts';
import { advance, resume, unexpected } from './steps.ts';

export interface Answer {
  flowId?: string | undefined;
  userName?: string | undefined;
  factor: FactorName;
  answer: string;
}

/** An outage, or a push that was left unanswered, is nobody's guess. */
const noGuesses: AttemptFailure[] = [
  'stillWaiting',
  'promptDenied',
  'promptExpired',
  'codeUsed',
  'directoryDown',
];

async function originAt(
  context: ReadContext,
  { place, startedBy, sourceName, hidesAddress }: EntryPoint,
  user: UserRow | undefined,
): Promise<Origin> {
  const origin = await originOf(context, place.address, user);
  if (!sourceName) return origin;
  // So that a stranger at an application's own sign-in page does not stop them at their desk.
  const source = origin.belongs && !hidesAddress ? `${startedBy} familiar` : startedBy;
  return { ...origin, source, sourceName };
}

async function hasSecondAfter(
  context: ReadContext,
  entryPoint: EntryPoint,
  user: UserRow | undefined,
  first: FactorName,
): Promise<boolean> {
  if (!user) return false;
  const { next } = await demandOn(context, entryPoint, user, [first]);
  // Not a mailed code, since the provider's session may open their mailbox too.
  const sure = next?.filter((name) => !isOfKind(name, 'mail', 'fallback')) ?? [];
  return holdsAnyOf(context, entryPoint.factors, user, sure);
}

/** The offer is read again in the transaction, since another sign-in may have enrolled meanwhile. */
function enrolmentVerdict(
  entryPoint: EntryPoint,
  { flowId = '', factor, answer }: Answer,
): Verdict {
  return async (context) => {
    const { user, offer } = await resume(context, entryPoint, flowId, ['signInEnrolment']);
    const { firstUse } = entryPoint.factors[factor];
    const allowed = firstUse?.isEnrolledAhead ? offer?.wanted : offer?.offered;
    if (!firstUse || !allowed?.includes(factor)) throw refusal('factorNotExpected');

    const actor = await actorFor(context, user);
    const audit: WriteContext['audit'] = (entry) => context.audit({ actor, ...entry });
    return firstUse.enrol({ ...context, audit }, user, answer);
  };
}

/** Checks one answer, and returns the write that settles it. That must be a `signIn` write. */
export async function answerAt<Done>(
  context: ReadContext,
  entryPoint: EntryPoint<Done>,
  given: Answer,
): Promise<Commit<FactorNeeded | Done>> {
  const { flowId, userName = '', factor: name, answer } = given;
  const flow = flowId
    ? await resume(context, entryPoint, flowId, ['signIn', 'signInEnrolment'])
    : undefined;
  if (!flow?.offer && !(flow?.next ?? entryPoint.firstFactors).includes(name))
    throw unexpected(entryPoint, name, flow?.proven);

  const factor = entryPoint.factors[name];
  const claimed =
    flow?.user ?? (await (factor.identify?.(context, answer) ?? userNamed(context, userName)));
  if (claimed) context.concerns(subjectOf(claimed));

  // Whoever has got past a first factor, or has one that cannot be guessed, is spraying nobody.
  const isFirst = !flow?.proven.length;
  const target =
    claimed?.id ?? unknownTarget(context, factor.identify ? answer : caselessKey(userName));
  const network = networkOf(entryPoint.place.address);
  context.lookups.expect(...aboutPerson(claimed?.id ?? ''), failuresFrom.of(network));
  const from = { ...(await originAt(context, entryPoint, claimed)), target };
  const couldSpray = isFirst && (!factor.identify || name === 'badge');
  if (couldSpray) await slowIfSprayed(context, from);

  // A provider's word may add an account, or link one that nothing has named yet.
  if (claimed || name !== 'provider') {
    const expected = [failuresFrom.of(from.origin), browserSessionQuestion(context)];
    context.locksOnly({ people: [target], expected });
  }

  const occasion = {
    ...occasionOf(entryPoint, flowId),
    isPaused: await isPaused(context, claimed, name, from),
    stranger:
      claimed?.sourceId && (!from.belongs || entryPoint.hidesAddress)
        ? { hasFailed: await hasFailedAt(context, claimed, name, from) }
        : undefined,
    isFirst,
    hasSecondToCome:
      name === 'provider' && (await hasSecondAfter(context, entryPoint, claimed, name)),
  };
  const verdict = flow?.offer
    ? enrolmentVerdict(entryPoint, given)
    : await factor.verify(context, claimed, answer, occasion);

  return async (writing) => {
    if (couldSpray) await refuseIfAddressSpent(writing, from);
    if (flow) await entryPoint.checkCaller?.(writing);

    const detail = whereabouts(entryPoint);
    const attempt = await settleAttempt(writing, {
      userId: claimed?.id,
      factor: name,
      verdict,
      from,
      detail,
    });
    if (!attempt.user) {
      // The same words as a stranger gets, or a wrong password would tell who belongs here.
      const asStranger =
        !flow && !factor.identify && (await refusalOfStrangers(writing, from.origin));
      const count = attempt.failure === 'badgeUnknown' ? countUnknownBadge : countFailureFrom;
      if (couldSpray && !noGuesses.includes(attempt.failure))
        await count(writing, from.origin, target);

      const told = flow
        ? refusalForKnownPerson(attempt.failure)
        : refusalForStranger(name, attempt);
      return asStranger && told.failure.error === 'signInFailed' ? asStranger : told;
    }

    if (isFirst) await forgetFailuresFrom(writing, from.origin, attempt.user);
    await entryPoint.checkDevice?.(writing, attempt.user, name, attempt.deviceId);
    if (flowId) await finishFlow(writing, flowId);
    return advance(writing, entryPoint, attempt.user, [...(flow?.proven ?? []), name]);
  };
}

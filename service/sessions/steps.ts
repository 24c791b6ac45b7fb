// The steps of a sign-in, which are the same at the console, on a hosted page and for an application.
import {
  refusal,
  type AuditEvent,
  type Refusal,
  type ErrorName,
} from '../../contract/core/index.ts';
import { isFallback, type FactorName, type Prompt } from '../../contract/factors/index.ts';
import type { FactorNeeded } from '../../contract/sessions/index.ts';
import { userStatus } from '../../contract/users/index.ts';
import { readSettings } from '../companies/index.ts';
import {
  hashToken,
  type AuditEntry,
  type Commit,
  type ReadContext,
  type Subject,
  type WriteContext,
} from '../core/index.ts';
import {
  challengesFor,
  findOpenFlow,
  finishFlow,
  keepFlowOpen,
  startFlow,
  type Occasion,
  type Place,
} from '../factors/index.ts';
import {
  findUser,
  isLocked,
  shownName,
  subjectOf,
  userNamed,
  type UserRow,
} from '../users/index.ts';
import { countFailureFrom, refuseIfAddressSpent } from './address-limit.ts';
import { refusalForKnownPerson, refusalForStranger, settleAttempt } from './attempt.ts';
import { secondFactorsAfter, type SignInRules } from './ruling.ts';

type Detail = NonNullable<AuditEntry['detail']>;

/** Where a sign-in happens, and what comes of it. */
export interface Entrance<Done = unknown> extends SignInRules {
  application: Subject | null;
  place: Place;
  /** The station or the application. No other may go on with a sign-in that it began. */
  startedBy: string;
  /** The factors that this entrance can begin with, whatever a policy allows. */
  firstFactors: readonly FactorName[];
  /** Runs in the transaction of each answer after the first, and throws to refuse it. */
  checkCaller?(context: WriteContext): Promise<unknown>;
  /** What its refusals are logged as, where that is not a sign-in. */
  event?: AuditEvent;
  /** For an entrance that is stricter than a policy can be: why this factor cannot follow those. */
  objectionTo?(factor: FactorName, proven: readonly FactorName[]): ErrorName | undefined;
  /** Runs after each right answer, and throws to refuse the device that gave it. */
  checkDevice?(
    context: WriteContext,
    user: UserRow,
    factor: FactorName,
    deviceId: string | undefined,
  ): Promise<void>;
  /** Once the policy is met. `detail` belongs in the record of how it ended. */
  complete(
    context: WriteContext,
    user: UserRow,
    proven: FactorName[],
    detail: Detail,
  ): Promise<Done | Refusal>;
}

export interface Answer {
  flowId?: string | undefined;
  userName?: string | undefined;
  factor: FactorName;
  answer: string;
}

/** What every record of a sign-in says of where it happened. */
export function whereabouts({
  application,
  place,
}: Pick<Entrance, 'application' | 'place'>): Detail {
  return {
    application: application?.name,
    applicationId: application?.id,
    // The record's own address is the caller's, which for an application is not the person's.
    address: application ? place.address : undefined,
    userAgent: place.userAgent || undefined,
  };
}

function occasionOf({ application, place }: Entrance, flowId = ''): Occasion {
  const asker = { askedBy: application?.name ?? null, applicationId: application?.id };
  return { key: hashToken(flowId), purpose: 'signIn', ...asker, place };
}

/** The policy is asked at every step, so a change to it binds the sign-ins that are under way. */
export async function demandOn(
  context: ReadContext,
  entrance: Entrance,
  user: UserRow,
  [first, ...later]: FactorName[],
): Promise<{ objection?: ErrorName; next: readonly FactorName[] | null; detail: Detail }> {
  const { application, place, firstFactors } = entrance;
  const ruling = await entrance.policy(context, { user, application, place });
  const detail = { ...whereabouts(entrance), decidedBy: ruling.decidedBy ?? undefined };
  if (ruling.isDenied) return { objection: ruling.denial ?? 'policyDenied', next: [], detail };
  if (!first) return { next: ruling.first.filter((name) => firstFactors.includes(name)), detail };
  if (!ruling.first.includes(first)) {
    const isElsewhere = ruling.needsProvider && first !== 'provider';
    return { objection: isElsewhere ? 'idpRequired' : 'firstFactorNotAllowed', next: [], detail };
  }
  const second =
    secondFactorsAfter(ruling, first)?.filter((name) => !entrance.objectionTo?.(name, [first])) ??
    null;
  return { next: later.some((name) => second?.includes(name)) ? null : second, detail };
}

export async function advance<Done>(
  context: WriteContext,
  entrance: Entrance<Done>,
  user: UserRow,
  proven: FactorName[],
): Promise<FactorNeeded | Done | Refusal> {
  const { objection, next, detail } = await demandOn(context, entrance, user, proven);
  if (!next) return entrance.complete(context, user, proven, detail);

  const challenges = await challengesFor(context, entrance.factors, user, next);
  if (challenges.length === 0) {
    const failure = objection ?? 'factorNotEnrolled';
    const factors = (objection ? proven : next.filter((name) => !isFallback(name))).join();
    context.audit({
      event: entrance.event ?? 'signIn',
      subject: subjectOf(user),
      failure,
      detail: { factors, ...detail },
    });
    return refusal(failure);
  }
  const { startedBy } = entrance;
  const flowId = await startFlow(context, {
    kind: 'signIn',
    userId: user.id,
    factors: proven,
    startedBy,
  });
  const displayName = shownName(user, await readSettings(context));
  return { state: 'factorNeeded', flowId, displayName, challenges };
}

/** The person of an open flow, and what they may give next. */
async function resume(context: ReadContext, entrance: Entrance, flowId: string) {
  const flow = await findOpenFlow(context, flowId, {
    kind: 'signIn',
    startedBy: entrance.startedBy,
  });
  const user = await findUser(context, flow.userId);
  context.concerns(subjectOf(user));
  const { objection, next } = await demandOn(context, entrance, user, flow.factors);
  if (objection) throw refusal(objection);
  if (!next) throw refusal('flowExpired');
  return { user, proven: flow.factors, next };
}

export async function remainingAt(
  context: ReadContext,
  entrance: Entrance,
  flowId: string,
): Promise<FactorNeeded> {
  const { user, next } = await resume(context, entrance, flowId);
  const challenges = await challengesFor(context, entrance.factors, user, next);
  const displayName = shownName(user, await readSettings(context));
  return { state: 'factorNeeded', flowId, displayName, challenges };
}

/** Begins with a name alone. That tells who exists, so it is only for a caller with a credential. */
export async function beginAt<Done>(
  context: WriteContext,
  entrance: Entrance<Done>,
  userName: string,
): Promise<FactorNeeded | Done | Refusal> {
  const user = await userNamed(context, userName);
  if (user?.status === userStatus.active && !isLocked(user, context.now))
    return advance(context, entrance, user, []);

  const obstacle = user && (isLocked(user, context.now) ? 'accountLocked' : 'accountInactive');
  const [subject, failure] = [user && subjectOf(user), obstacle ?? 'unknownUser'];
  context.audit({
    event: entrance.event ?? 'signIn',
    subject,
    failure,
    detail: whereabouts(entrance),
  });
  return refusal(obstacle ?? 'userNotFound');
}

/** Sends a code or a push, for a sign-in or for anything else. */
export async function sendPrompt(
  context: WriteContext,
  { factors }: SignInRules,
  user: UserRow,
  { factor, occasion }: { factor: FactorName; occasion: Occasion },
): Promise<Prompt> {
  if (isLocked(user, context.now)) throw refusal('accountLocked');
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

const unexpected = (entrance: Entrance, factor: FactorName, proven: FactorName[] = []): Refusal =>
  refusal(entrance.objectionTo?.(factor, proven) ?? 'factorNotExpected');

export async function promptAt(
  context: WriteContext,
  entrance: Entrance,
  { flowId, factor }: { flowId: string; factor: FactorName },
): Promise<Prompt> {
  const { user, proven, next } = await resume(context, entrance, flowId);
  if (!next.includes(factor)) throw unexpected(entrance, factor, proven);
  await entrance.checkCaller?.(context);
  const prompt = await sendPrompt(context, entrance, user, {
    factor,
    occasion: occasionOf(entrance, flowId),
  });
  await keepFlowOpen(context, flowId, prompt.expiresIn);
  return prompt;
}

/** Checks one answer, and returns the write that settles it. That must be a `signIn` write. */
export async function answerAt<Done>(
  context: ReadContext,
  entrance: Entrance<Done>,
  { flowId, userName = '', factor: name, answer }: Answer,
): Promise<Commit<FactorNeeded | Done>> {
  const { address } = entrance.place;
  await refuseIfAddressSpent(context, address);
  const flow = flowId ? await resume(context, entrance, flowId) : undefined;
  if (!(flow?.next ?? entrance.firstFactors).includes(name))
    throw unexpected(entrance, name, flow?.proven);

  const factor = entrance.factors[name];
  const claimed =
    flow?.user ?? (await (factor.identify?.(context, answer) ?? userNamed(context, userName)));
  if (claimed) context.concerns(subjectOf(claimed));
  const verdict = await factor.verify(context, claimed, answer, occasionOf(entrance, flowId));

  return async (writing) => {
    await refuseIfAddressSpent(writing, address);
    if (flow) await entrance.checkCaller?.(writing);
    const detail = whereabouts(entrance);
    const attempt = await settleAttempt(writing, {
      userId: claimed?.id,
      factor: name,
      verdict,
      detail,
    });
    if (!attempt.user) {
      if (attempt.failure !== 'stillWaiting') await countFailureFrom(writing, address);
      return flow ? refusalForKnownPerson(attempt.failure) : refusalForStranger(name, attempt);
    }
    await entrance.checkDevice?.(writing, attempt.user, name, attempt.deviceId);
    if (flowId) await finishFlow(writing, flowId);
    return advance(writing, entrance, attempt.user, [...(flow?.proven ?? []), name]);
  };
}

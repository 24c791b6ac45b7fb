import { refusal, type ParsedInputOf, type Refusal } from '../../contract/core/index.ts';
import type { FactorName } from '../../contract/factors/index.ts';
import type { sessions, SignInStep } from '../../contract/sessions/index.ts';
import { findCompanyId, readSettings } from '../companies/index.ts';
import { anonymous, type OpenCall, type ReadContext, type WriteContext } from '../core/index.ts';
import {
  companyOfFlow,
  findOpenFlow,
  finishFlow,
  temporaryPasswordEnd,
  startFlow,
  type Factor,
  type Factors,
} from '../factors/index.ts';
import { describeStation, provenStationKey, signingKey } from '../stations/index.ts';
import {
  clearFailedAttempts,
  findUser,
  shownName,
  subjectOf,
  userNamed,
  type UserRow,
} from '../users/index.ts';
import { settleAttempt, type AttemptFailure } from './attempt.ts';
import { actorFor, startSession } from './session.ts';

type Answer = ParsedInputOf<typeof sessions.answer>;

/** The orders in which factors sign a person in. A PIN alone, or a badge alone, never does. */
const workflows: FactorName[][] = [['password'], ['badge', 'pin']];

function factorsAfter(proven: FactorName[]): FactorName[] {
  return workflows
    .filter((workflow) => proven.every((factor, step) => workflow[step] === factor))
    .flatMap((workflow) => workflow.slice(proven.length, proven.length + 1));
}

/** What a person who is known already is told about a failed answer. */
export function refusalForKnownPerson(failure: AttemptFailure, field = 'answer'): Refusal {
  const isTold =
    failure === 'accountLocked' || failure === 'accountInactive' || failure === 'factorNotEnrolled';
  return isTold ? refusal(failure) : refusal('wrongAnswer', {}, field);
}

/**
 * Until a first factor is proven there is one message. A locked account keeps to it even for the
 * right password, or guessing could go on through the lock.
 */
function refusalForStranger(
  factor: Factor,
  { failure, wasRight }: { failure: AttemptFailure; wasRight: boolean },
): Refusal {
  if (factor.identify)
    return wasRight ? refusalForKnownPerson(failure) : refusal('badgeSignInFailed');
  const isProven = failure === 'accountInactive' || failure === 'temporaryExpired';
  return refusal(isProven ? failure : 'signInFailed');
}

function identify(
  context: ReadContext,
  factor: Factor,
  { userName = '', answer }: Answer,
): Promise<UserRow | undefined> {
  return factor.identify ? factor.identify(context, answer) : userNamed(context, userName);
}

export async function completeSignIn(
  context: WriteContext,
  user: UserRow,
  proven: FactorName[],
): Promise<SignInStep> {
  await clearFailedAttempts(context, user);
  context.audit({
    event: 'signIn',
    actor: await actorFor(context, user),
    subject: subjectOf(user),
    detail: { factors: proven.join() },
  });
  return { state: 'signedIn', ...(await startSession(context, user)) };
}

async function advance(
  context: WriteContext,
  factors: Factors,
  user: UserRow,
  proven: FactorName[],
): Promise<SignInStep | Refusal> {
  const settings = await readSettings(context);
  const startedBy = signingKey(context.request) ?? '';
  const flow = { userId: user.id, factors: proven, startedBy };
  const next = factorsAfter(proven);
  if (next.length === 0) {
    if (!proven.includes('password') || !(await temporaryPasswordEnd(context, user)))
      return completeSignIn(context, user, proven);
    const flowId = await startFlow(context, { kind: 'newPassword', ...flow });
    return { state: 'passwordNeeded', flowId, userName: user.userName, policy: settings.password };
  }

  const offered = await Promise.all(next.map((name) => factors[name].challenge(context, user)));
  const challenges = offered.filter((challenge) => challenge !== null);
  if (challenges.length === 0) {
    context.audit({
      subject: subjectOf(user),
      failure: 'factorNotEnrolled',
      detail: { factors: next.join() },
    });
    return refusal('factorNotEnrolled');
  }
  const flowId = await startFlow(context, { kind: 'signIn', ...flow });
  return { state: 'factorNeeded', flowId, displayName: shownName(user, settings), challenges };
}

export async function answerSignIn(
  { runtime, request }: OpenCall,
  factors: Factors,
  input: Answer,
): Promise<SignInStep> {
  const { flowId } = input;
  const companyId = flowId
    ? await companyOfFlow(runtime.installation, flowId)
    : await findCompanyId(runtime.installation, input.companyHostName);
  const caller = { companyId, actor: anonymous, request };
  const stationKey = signingKey(request);
  const station = await describeStation(runtime.read(caller), stationKey);

  return runtime.prepareAndWrite({ ...caller, station }, 'signIn', async (context) => {
    const startedBy = stationKey ?? '';
    const flow = flowId
      ? await findOpenFlow(context, flowId, { kind: 'signIn', startedBy })
      : undefined;
    const proven = flow?.factors ?? [];
    if (!factorsAfter(proven).includes(input.factor)) throw refusal('factorNotExpected');

    const factor = factors[input.factor];
    const claimed = flow
      ? await findUser(context, flow.userId)
      : await identify(context, factor, input);
    if (claimed) context.concerns(subjectOf(claimed));
    const verdict = await factor.verify(context, claimed, input.answer);

    return async (writing) => {
      if (flow?.startedBy) await provenStationKey(writing);
      const attempt = await settleAttempt(writing, {
        userId: claimed?.id,
        factor: input.factor,
        verdict,
      });
      if (!attempt.user)
        return flow ? refusalForKnownPerson(attempt.failure) : refusalForStranger(factor, attempt);

      if (flowId) await finishFlow(writing, flowId);
      return advance(writing, factors, attempt.user, [...proven, input.factor]);
    };
  });
}

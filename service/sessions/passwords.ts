import { refusal, type ParsedInputOf } from '../../contract/core/index.ts';
import type { sessions, SignInStep } from '../../contract/sessions/index.ts';
import {
  anonymous,
  type Commit,
  type OpenCall,
  type ReadContext,
  type WriteContext,
} from '../core/index.ts';
import {
  companyOfFlow,
  findOpenFlow,
  finishFlow,
  passwordFactor,
  prepareSecret,
  temporaryPasswordEnd,
} from '../factors/index.ts';
import { describeStation, signingKey } from '../stations/index.ts';
import {
  clearFailedAttempts,
  findUser,
  isLocked,
  subjectOf,
  type UserRow,
} from '../users/index.ts';
import { settleAttempt } from './attempt.ts';
import { actorFor, endSessionsOf } from './session.ts';
import { completeSignIn, refusalForKnownPerson } from './sign-in.ts';

async function prepareChange(
  context: ReadContext,
  user: UserRow,
  newPassword: string,
): Promise<(context: WriteContext) => Promise<void>> {
  const store = await prepareSecret(context, user, {
    factor: 'password',
    secret: newPassword,
    field: 'newPassword',
  });
  return async (writing) => {
    await store(writing);
    await endSessionsOf(writing, user, { keepsOwn: true });
    const actor = await actorFor(writing, user);
    writing.audit({ event: 'passwordChanged', actor, subject: subjectOf(user) });
  };
}

export async function changePassword(
  { currentPassword, newPassword }: ParsedInputOf<typeof sessions.changePassword>,
  context: ReadContext,
): Promise<Commit<Record<string, never>>> {
  const user = await findUser(context, context.actor.id ?? '');
  if (newPassword === currentPassword) throw refusal('passwordUnchanged', {}, 'newPassword');
  const change = await prepareChange(context, user, newPassword);
  const verdict = await passwordFactor.verify(context, user, currentPassword);

  return async (writing) => {
    const attempt = await settleAttempt(writing, { userId: user.id, factor: 'password', verdict });
    if (!attempt.user) return refusalForKnownPerson(attempt.failure, 'currentPassword');
    await clearFailedAttempts(writing, attempt.user);
    await change(writing);
    return {};
  };
}

export async function choosePassword(
  { flowId, newPassword }: ParsedInputOf<typeof sessions.choosePassword>,
  { runtime, request }: OpenCall,
): Promise<SignInStep> {
  const companyId = await companyOfFlow(runtime.installation, flowId);
  const caller = { companyId, actor: anonymous, request };
  const stationKey = signingKey(request);
  const station = await describeStation(runtime.read(caller), stationKey);

  return runtime.prepareAndWrite({ ...caller, station }, 'passwordChanged', async (context) => {
    const startedBy = stationKey ?? '';
    const flow = await findOpenFlow(context, flowId, { kind: 'newPassword', startedBy });
    const user = await findUser(context, flow.userId);
    context.concerns(subjectOf(user));
    const change = await prepareChange(context, user, newPassword);
    const asTemporary = await passwordFactor.verify(context, user, newPassword);

    return async (writing) => {
      if (((await temporaryPasswordEnd(writing, user)) ?? 0) <= writing.now)
        throw refusal('temporaryExpired');
      if ((await asTemporary(writing)) === null)
        throw refusal('passwordUnchanged', {}, 'newPassword');
      await finishFlow(writing, flowId);
      const current = await findUser(writing, user.id);
      if (isLocked(current, writing.now)) throw refusal('accountLocked');
      await change(writing);
      return completeSignIn(writing, current, flow.factors);
    };
  });
}

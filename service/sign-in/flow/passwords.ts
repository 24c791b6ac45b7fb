import { refusal, type ParsedInputOf } from '#contract/platform/core';
import type { sessions, SignInStep } from '#contract/sign-in/sessions';
import {
  clearFailedAttempts,
  findUser,
  signedInUser,
  subjectOf,
  type UserRow,
} from '#service/people/users';
import type {
  AuditEntry,
  Commit,
  OpenCall,
  ReadContext,
  WriteContext,
} from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import {
  findOpenFlow,
  finishFlow,
  passwordFactor,
  prepareSecret,
  staleSecret,
  temporaryPasswordEnd,
  type SecretName,
} from '#service/sign-in/factors';
import { actorFor, endSessionsOf } from '#service/sign-in/sessions';
import { refusalForKnownPerson, settleAttempt } from './attempt.ts';
import { demandOn } from './entry-point.ts';
import { entryPointOf, strangerAt } from './sign-in.ts';

const changes = {
  password: { event: 'passwordChanged', field: 'newPassword', unchanged: 'passwordUnchanged' },
  pin: { event: 'factorSet', field: 'newPin', unchanged: 'pinUnchanged' },
} as const;

/** For a person who sets their own. It signs them out everywhere else. */
export async function prepareOwnSecret(
  context: ReadContext,
  user: UserRow,
  factor: SecretName,
  secret: string,
): Promise<(context: WriteContext, detail?: AuditEntry['detail']) => Promise<void>> {
  const { event, field } = changes[factor];
  const store = await prepareSecret(context, user, { factor, secret, field });
  return async (writing, detail) => {
    await store(writing);
    await clearFailedAttempts(writing, await findUser(writing, user.id), factor);
    await endSessionsOf(writing, user, { keepsOwn: true });
    const actor = await actorFor(writing, user);
    writing.audit({ event, actor, subject: subjectOf(user), detail: { factor, ...detail } });
  };
}

export async function changePassword(
  { currentPassword, newPassword }: ParsedInputOf<typeof sessions.changePassword>,
  context: ReadContext,
): Promise<Commit<Record<string, never>>> {
  const user = await signedInUser(context);
  context.locksOnly({ people: [user.id] });
  if (newPassword === currentPassword) throw refusal('passwordUnchanged', {}, 'newPassword');
  const change = await prepareOwnSecret(context, user, 'password', newPassword);
  const verdict = await passwordFactor.verify(context, user, currentPassword);

  return async (writing) => {
    const attempt = await settleAttempt(writing, { userId: user.id, factor: 'password', verdict });
    if (!attempt.user) return refusalForKnownPerson(attempt.failure, 'currentPassword');
    await change(writing);
    return {};
  };
}

/** The last step of a sign-in whose password or PIN cannot be kept. */
export async function replaceStaleSecret(
  call: OpenCall,
  rules: SignInRules,
  { flowId, factor, secret }: { flowId: string; factor: SecretName; secret: string },
): Promise<SignInStep> {
  const { event, field, unchanged } = changes[factor];

  return call.runtime.prepareAndWrite(
    await strangerAt(call, { flowId }),
    event,
    async (context) => {
      const entryPoint = await entryPointOf(rules, context);
      const flow = await findOpenFlow(context, flowId, {
        kind: field,
        startedBy: entryPoint.startedBy,
      });
      const user = await findUser(context, flow.userId);
      context.concerns(subjectOf(user));
      context.locksOnly({ people: [user.id] });
      const change = await prepareOwnSecret(context, user, factor, secret);
      const asOld = await rules.factors[factor].verify(context, user, secret);

      return async (writing) => {
        const endsAt = factor === 'password' ? await temporaryPasswordEnd(writing, user) : null;
        if ((endsAt ?? Infinity) <= writing.now) throw refusal('temporaryExpired');
        if (!(await staleSecret(writing, user, [factor]))) throw refusal('flowExpired');
        if ((await asOld(writing)) === null) throw refusal(unchanged, {}, field);
        await finishFlow(writing, flowId);
        const current = await findUser(writing, user.id);
        const { objection, next, detail } = await demandOn(
          writing,
          entryPoint,
          current,
          flow.factors,
        );
        if (next) throw refusal(objection ?? 'flowExpired');
        await change(writing);
        return entryPoint.complete(writing, current, flow.factors, detail);
      };
    },
  );
}

import { invalidFields, message, refusal, type OutputOf } from '#contract/platform/core';
import {
  deskFactorName,
  factorTraits,
  factorName,
  factors as operations,
  type FactorName,
} from '#contract/sign-in/factors';
import {
  clearFailedAttempts,
  demandVerification,
  findManagedUser,
  findUser,
  fullName,
  refuseIfLastOwner,
  refuseIfOwnAccount,
  refuseIfPasswordElsewhere,
  subjectOf,
  type UserExtensions,
  type UserRow,
} from '#service/people/users';
import { readSettings } from '#service/platform/companies';
import {
  aboutPerson,
  demand,
  handle,
  handleInSteps,
  handleOpen,
  hours,
  isoTime,
  locksPerson,
  minutes,
  readableCode,
  type Handler,
  type ReadContext,
  type WriteContext,
} from '#service/platform/core';
import { needsVerification, verifyIfNeeded } from './caller-check.ts';
import type { Factors } from './factor.ts';
import { findOpenFlow, finishFlow, startFlow } from './flows.ts';
import { hashSecret, storeSecretHash } from './known-secrets.ts';
import { promptWithId, stateOf } from './prompts.ts';

export const temporaryPasswordLasts = hours(24);

export interface FactorExtensions {
  factors: Factors;
  users: UserExtensions;
  /** Runs a removal, unless it would shut the caller out of their own account. */
  guardRemoval: <Value>(
    context: WriteContext,
    user: UserRow,
    remove: () => Promise<Value>,
  ) => Promise<Value>;
  /** Runs in the transaction that sets or removes someone's factors. */
  afterChange: ((context: WriteContext, user: UserRow, changed: FactorName[]) => Promise<void>)[];
}

/** Otherwise whoever finds a console unattended could take over its operator's account. */
export function demandConfirmationForOwn({ actor, now }: ReadContext, user: UserRow): void {
  if (user.id === actor.id && (actor.confirmedAt ?? 0) < now - minutes(1))
    throw refusal('confirmationNeeded');
}

export function factorHandlers({
  factors,
  users,
  afterChange,
  guardRemoval,
}: FactorExtensions): Handler[] {
  const listFor = async (
    context: ReadContext,
    userId: string,
  ): Promise<OutputOf<typeof operations.list>> => {
    context.lookups.expect(...aboutPerson(userId));
    const user = await findUser(context, userId);
    const rows = factorName.options.map(async (factor) => ({
      factor,
      code: factorTraits[factor].code,
      enrolled: (await factors[factor].challenge(context, user)) !== null,
      isAvailable: (await factors[factor].isAvailable?.(context)) ?? true,
    }));
    return {
      rows: await Promise.all(rows),
      needsVerification: await needsVerification(context, factors, user),
    };
  };

  return [
    handle(operations.list, ({ uniqueUserId }, context) => listFor(context, uniqueUserId)),

    handle(operations.mine, (_, context) => listFor(context, context.actor.id ?? '')),

    handleOpen(operations.promptState, async ({ promptId }, { runtime }) => {
      const prompt = await promptWithId(runtime.installation, promptId);
      return { state: prompt ? stateOf(prompt, runtime.clock()) : 'expired' };
    }),

    handle(
      operations.startEnrolment,
      async (input, context) => {
        const user = await findManagedUser(context, input.uniqueUserId);
        demandConfirmationForOwn(context, user);
        const wanted = [...new Set(input.factors)];
        for (const name of wanted) demand(context, factors[name].permissions.enrol);

        if (wanted.includes('password')) await refuseIfPasswordElsewhere(context, user);
        const verified = await verifyIfNeeded(context, factors, user, {
          names: wanted,
          verification: input.verification,
        });
        const flowId = await startFlow(context, {
          kind: 'enrolment',
          userId: user.id,
          factors: wanted,
          startedBy: context.actor.id ?? '',
        });
        context.audit({
          subject: subjectOf(user),
          detail: { factors: wanted.join(), ...verified },
        });
        return {
          flowId,
          fullName: fullName(user),
          userName: user.userName,
          factors: wanted,
          rules: await readSettings(context),
        };
      },
      locksPerson,
    ),

    handleInSteps(operations.finishEnrolment, async ({ flowId, answers }, context) => {
      const flow = await findOpenFlow(context, flowId, {
        kind: 'enrolment',
        startedBy: context.actor.id ?? '',
      });
      const user = await findManagedUser(context, flow.userId);
      context.locksOnly({ people: [user.id] });
      const steps: ((context: WriteContext) => Promise<void>)[] = [];
      for (const name of deskFactorName.options) {
        const answer = answers[name];
        if (flow.factors.includes(name) !== (answer !== undefined)) {
          throw invalidFields({
            [`answers.${name}`]: message('fields', answer ? 'undeclared' : 'required'),
          });
        }
        if (answer) steps.push(await factors[name].enrol(context, user, answer));
      }

      return async (writing) => {
        const current = await findManagedUser(writing, user.id);
        await finishFlow(writing, flowId);
        for (const step of steps) await step(writing);
        await clearFailedAttempts(writing, current);
        for (const react of afterChange) await react(writing, current, flow.factors);
      };
    }),

    handle(
      operations.remove,
      async ({ uniqueUserId, factor, verification }, context) => {
        const user = await findManagedUser(context, uniqueUserId);
        demand(context, factors[factor].permissions.remove);
        // A reset link does not bring a removed password back, so they could not put that right.
        if (factor === 'password' && user.id === context.actor.id) throw refusal('ownPassword');
        if (factor === 'password') await refuseIfLastOwner(context, users, [user]);

        const verified = await verifyIfNeeded(context, factors, user, {
          names: [factor],
          verification,
        });
        const audit: WriteContext['audit'] = (entry) =>
          context.audit({ ...entry, detail: { ...entry.detail, ...verified } });
        await guardRemoval(context, user, () =>
          factors[factor].remove({ ...context, audit }, user),
        );
        for (const react of afterChange) await react(context, user, [factor]);
      },
      locksPerson,
    ),

    handleInSteps(
      operations.resetPassword,
      async ({ uniqueUserId, verification }, { locksOnly }) => {
        locksOnly({ people: [uniqueUserId] });
        const temporaryPassword = readableCode();
        const hashed = await hashSecret(temporaryPassword);
        return async (context) => {
          const user = await findManagedUser(context, uniqueUserId);
          refuseIfOwnAccount(context, user);
          const verified = await demandVerification(context, user, verification);
          const until = context.now + temporaryPasswordLasts;
          await storeSecretHash(context, user, 'password', hashed, until);
          await clearFailedAttempts(context, user);
          for (const react of afterChange) await react(context, user, ['password']);
          context.audit({
            subject: subjectOf(user),
            detail: { ...verified, until: isoTime(until) },
          });
          return { temporaryPassword, expiresAt: isoTime(until) };
        };
      },
    ),
  ];
}

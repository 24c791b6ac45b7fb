// Every way in which templates come to an end.
import { biometrics, type DestructionReason } from '#contract/methods/biometrics';
import type { CallerVerification } from '#contract/people/users';
import { biometricKind, bodyPart, kindOf, type BodyPart } from '#contract/platform/capture';
import { refusal } from '#contract/platform/core';
import {
  findManagedUser,
  findUser,
  signedInUser,
  subjectOf,
  type UserHook,
  type UserRow,
} from '#service/people/users';
import {
  deleteWithoutTrace,
  eachInSteps,
  handle,
  type AuditEntry,
  type Handler,
  type ReadContext,
  type ScheduledTask,
  type TaskSteps,
  type WriteContext,
} from '#service/platform/core';
import { verifyIfNeeded, type FactorExtensions } from '#service/sign-in/factors';
import { endSessionsOf } from '#service/sign-in/sessions';
import { clearMisses } from './attempts.ts';
import { consentInForce, endConsent } from './consent.ts';
import { dropBiometricEnrolment } from './enrolment.ts';
import { removeTemplates, shiftedByIdleTerm, templatesOf } from './templates.ts';

async function destroyAll(
  context: WriteContext,
  user: UserRow,
  reason: DestructionReason,
): Promise<void> {
  await removeTemplates(context, user, bodyPart.options, reason);
  await dropBiometricEnrolment(context, [user]);
  await clearMisses(context, user, biometricKind.options);
  await endConsent(context, user, reason);
}

export const destroyLeaversTemplates: UserHook = (context, user) =>
  destroyAll(context, user, 'offboarded');

export const destroyIdleTemplates: ScheduledTask = async (context): Promise<TaskSteps> => {
  const { db, now } = context;
  await deleteWithoutTrace(
    context,
    db.deleteFrom('biometricEnrolments').where('expiresAt', '<', now),
  );
  return async ({ read, step }) => {
    await eachInSteps(step, await idleTemplates(read()).execute(), destroyIfIdle);
  };
};

const idleTemplates = ({ db, now }: ReadContext) =>
  db
    .selectFrom('biometricTemplates')
    .select(['userId', 'part'])
    .where('usedAt', '<=', shiftedByIdleTerm(now, -1));

async function destroyIfIdle(
  context: WriteContext,
  { userId, part }: { userId: string; part: BodyPart },
): Promise<void> {
  const still = idleTemplates(context).where('userId', '=', userId).where('part', '=', part);
  if (!(await still.executeTakeFirst())) return;
  const user = await findUser(context, userId);
  await removeTemplates(context, user, [part], 'idle');
  if ((await templatesOf(context, user)).length === 0) await endConsent(context, user, 'idle');
}

export async function removeForCaller(
  context: WriteContext,
  { factors, guardRemoval, afterChange }: FactorExtensions,
  user: UserRow,
  parts: BodyPart[],
  verification: CallerVerification | undefined,
): Promise<void> {
  const names = parts.map(kindOf);
  const verified = await verifyIfNeeded(context, factors, user, { names, verification });
  const removed = await guardRemoval(context, user, () =>
    removeTemplates(context, user, parts, 'removed', verified),
  );
  if (removed === 0) throw refusal('templateNotFound');
  for (const react of afterChange) await react(context, user, names);
}

/** It is a right, so it is not refused even where it leaves the person with no way to sign in. */
async function withdraw(
  context: WriteContext,
  user: UserRow,
  detail: AuditEntry['detail'] = {},
): Promise<Record<string, never>> {
  const consent = await consentInForce(context, user);
  if (!consent) throw refusal('noConsent');
  context.audit({ subject: subjectOf(user), detail: { ...detail, consentId: consent.id } });
  await destroyAll(context, user, 'withdrawn');
  await endSessionsOf(context, user, { keepsOwn: true });
  return {};
}

export function destructionHandlers(extensions: FactorExtensions): Handler[] {
  return [
    handle(biometrics.remove, async ({ uniqueUserId, part, verification }, context) => {
      const user = await findManagedUser(context, uniqueUserId);
      await removeForCaller(context, extensions, user, [part], verification);
    }),

    handle(biometrics.withdraw, async ({ uniqueUserId, verification }, context) => {
      const user = await findManagedUser(context, uniqueUserId, { evenDeleted: true });
      const change = { names: biometricKind.options, verification };
      return withdraw(
        context,
        user,
        await verifyIfNeeded(context, extensions.factors, user, change),
      );
    }),

    handle(biometrics.withdrawOwn, async (_, context) =>
      withdraw(context, await signedInUser(context)),
    ),
  ];
}

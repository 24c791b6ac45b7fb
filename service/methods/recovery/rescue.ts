import { roleIds } from '#contract/people/roles';
import { userStatus } from '#contract/people/users';
import { message, refusal } from '#contract/platform/core';
import {
  clearFailedAttempts,
  fullName,
  subjectOf,
  unlocked,
  updateUser,
  userNamed,
} from '#service/people/users';
import {
  isoTime,
  personLookup,
  readableCode,
  upsert,
  type Caller,
  type Runtime,
} from '#service/platform/core';
import type { SignInPolicy } from '#service/sign-in/decision';
import { hashSecret, storeSecretHash } from '#service/sign-in/factors';
import { forgetFailuresFromAnywhere } from '#service/sign-in/flow';
import { endSessionsOf } from '#service/sign-in/sessions';
import { isOwner, newTemporaryCode } from './codes.ts';

declare module '#service/platform/core' {
  interface CompanyTables {
    rescues: { userId: string; expiresAt: number };
  }
}

export interface Rescue {
  temporaryPassword: string;
  /** For the fresh second factor that mending things may ask for. */
  temporaryCode: string;
  expiresAt: string;
}

/** For the command alone: whoever can run it holds the data key, and so is trusted already. */
export function rescueOwner(runtime: Runtime, caller: Caller, userName: string): Promise<Rescue> {
  return runtime.prepareAndWrite(caller, 'ownerRescued', async () => {
    const temporaryPassword = readableCode();
    const hashed = await hashSecret(temporaryPassword);

    return async (context) => {
      const user = await userNamed(context, userName);
      if (!user || user.status === userStatus.deleted) throw refusal('userNotFound');
      context.concerns(subjectOf(user));
      if (!(await isOwner(context, user))) throw refusal('notAnOwner', { name: fullName(user) });
      if (user.status !== userStatus.active)
        throw refusal('userInactive', { name: fullName(user) });

      const { code, expiresAt } = await newTemporaryCode(context, user);
      // Their directory may be what shut them out, so it has no more say over them.
      await storeSecretHash(context, { ...user, sourceId: null }, 'password', hashed, expiresAt);
      await updateUser(context, user, { ...unlocked, sourceId: null });
      await clearFailedAttempts(context, { ...user, ...unlocked });
      await endSessionsOf(context, user);
      await forgetFailuresFromAnywhere(context);
      await upsert(context.db, 'rescues', ['userId'], { userId: user.id, expiresAt });
      context.audit({
        subject: subjectOf(user),
        detail: { factor: 'password', until: isoTime(expiresAt) },
      });
      return { temporaryPassword, temporaryCode: code, expiresAt: isoTime(expiresAt) };
    };
  });
}

const ownerRoles: number[] = [roleIds.owner, roleIds.superAdministrator];

const rescueEndOf = personLookup(
  (db, userId) => db.selectFrom('rescues').select('expiresAt').where('userId', '=', userId),
  ([rescue]) => rescue?.expiresAt ?? 0,
);

/** The policy may be what shut the owner out, so for the hour of a rescue their password is enough. */
export function allowingRescue(policy: SignInPolicy): SignInPolicy {
  return async (context, situation) => {
    const { user, application } = situation;
    const rescue =
      !application &&
      ownerRoles.includes(user.roleId) &&
      (await rescueEndOf(context, user.id)) > context.now;
    if (!rescue) return policy(context, situation);
    return {
      denial: null,
      first: ['password'],
      second: [],
      sparesAdministrators: 'here',
      decidedBy: message('rulings', 'rescue'),
    };
  };
}

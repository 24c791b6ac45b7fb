import { recovery } from '#contract/methods/recovery';
import {
  clearFailedAttempts,
  demandVerification,
  findManagedUser,
  refuseIfOwnAccount,
  signedInUser,
  subjectOf,
} from '#service/people/users';
import {
  countOf,
  handle,
  isoTime,
  locksOwn,
  locksPerson,
  readableCode,
  type Handler,
} from '#service/platform/core';
import { liveCodes, newTemporaryCode, replaceCodes } from './codes.ts';

export const recoveryHandlers: Handler[] = [
  handle(
    recovery.issueTemporaryCode,
    async ({ uniqueUserId, verification }, context) => {
      const user = await findManagedUser(context, uniqueUserId);
      refuseIfOwnAccount(context, user);
      const verified = await demandVerification(context, user, verification);
      const { code, expiresAt } = await newTemporaryCode(context, user);
      await clearFailedAttempts(context, user, 'code');
      const until = isoTime(expiresAt);
      context.audit({
        subject: subjectOf(user),
        detail: { factor: 'temporaryCode', ...verified, until },
      });
      return { code, expiresAt: until };
    },
    locksPerson,
  ),

  handle(recovery.codesLeft, async (_, context) => ({
    left: await countOf(liveCodes(context, 'recoveryCode').where('userId', '=', context.actor.id)),
  })),

  handle(
    recovery.createCodes,
    async (_, context) => {
      const user = await signedInUser(context);
      const codes = Array.from({ length: 10 }, readableCode);
      await replaceCodes(context, user, { factor: 'recoveryCode', codes });
      context.audit({ subject: subjectOf(user), detail: { factor: 'recoveryCode' } });
      return { codes };
    },
    locksOwn,
  ),
];

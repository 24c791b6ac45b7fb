import { verificationStatuses, type phones } from '#contract/methods/phones';
import { userStatus } from '#contract/people/users';
import type { OutputOf } from '#contract/platform/core';
import { provenAddress } from '#service/methods/sent-codes';
import type { UserRow } from '#service/people/users';
import { minutes, type ReadContext } from '#service/platform/core';
import { promptsOf, stateOf } from '#service/sign-in/factors';
import { enrolmentOf, stateOfEnrolment } from './enrolment.ts';
import { phonesOf, presentPhone } from './phone.ts';

const afterCallerCheck = {
  waiting: 'authenticationInProgress',
  approved: 'authenticationApproved',
  denied: 'authenticationFailed',
  expired: 'authenticationFailed',
} as const;

async function statusOf(
  context: ReadContext,
  user: UserRow,
  isVerified: boolean,
): Promise<keyof typeof verificationStatuses> {
  if (user.status !== userStatus.active) return 'inactiveUser';
  const check = await promptsOf(context, user.id)
    .where('purpose', '=', 'callerCheck')
    .where('sentAt', '>', context.now - minutes(10))
    .executeTakeFirst();
  if (check) return afterCallerCheck[stateOf(check, context.now)];
  if (isVerified) return 'verified';

  const enrolment = await enrolmentOf(context, user);
  const state = enrolment && stateOfEnrolment(enrolment, context.now);
  if (state === 'failed') return 'verificationFailed';
  if (state && state !== 'expired' && state !== 'done') return 'verificationPending';
  return user.mobile ? 'mobileNotVerified' : 'notVerified';
}

export async function phoneListOf(
  context: ReadContext,
  user: UserRow,
): Promise<OutputOf<typeof phones.list>> {
  const rows = (await phonesOf(context, user)).map(presentPhone);
  const isMobileProven = (await provenAddress(context, user, 'mobile')) !== null;
  return {
    rows,
    isMobileProven,
    isEmailProven: (await provenAddress(context, user, 'email')) !== null,
    verificationStatus:
      verificationStatuses[await statusOf(context, user, rows.length > 0 || isMobileProven)],
  };
}

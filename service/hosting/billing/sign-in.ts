import { message } from '#contract/platform/core';
import { isAdministrator } from '#service/people/users';
import { readSubscription, stateOf } from '#service/platform/plans';
import type { SignInPolicy } from '#service/sign-in/decision';

/** Once grace is over, staff still get into the console: to pay, to revoke and to export. */
export function untilPlanExpires(policy: SignInPolicy): SignInPolicy {
  return async (context, situation) => {
    const ruling = await policy(context, situation);
    if (ruling.denial || stateOf(await readSubscription(context)) !== 'expired') return ruling;
    if (!situation.application && (await isAdministrator(context, situation.user))) return ruling;

    const decidedBy = message('rulings', 'subscriptionExpired');
    return { ...ruling, denial: 'subscriptionExpired', decidedBy };
  };
}

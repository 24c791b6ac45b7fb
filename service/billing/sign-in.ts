import { message } from '../../contract/core/index.ts';
import { readSubscription, stateOf } from '../plans/index.ts';
import type { SignInPolicy } from '../sessions/index.ts';
import { isAdministrator } from '../users/index.ts';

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

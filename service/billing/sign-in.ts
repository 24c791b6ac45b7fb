import { message } from '../../contract/core/index.ts';
import { readSubscription, stateOf } from '../plans/index.ts';
import { readRoles } from '../roles/index.ts';
import type { SignInPolicy } from '../sessions/index.ts';
import { permissionsHeldBy } from '../users/index.ts';

/** Once grace is over, staff still get into the console: to pay, to revoke and to export. */
export function untilPlanExpires(policy: SignInPolicy): SignInPolicy {
  return async (context, situation) => {
    const ruling = await policy(context, situation);
    if (ruling.isDenied || stateOf(await readSubscription(context), context.now) !== 'expired')
      return ruling;
    const isStaff = permissionsHeldBy(await readRoles(context), situation.user).length > 0;
    if (isStaff && !situation.application) return ruling;
    const decidedBy = message('rulings', 'subscriptionExpired');
    return { ...ruling, isDenied: true, denial: 'subscriptionExpired', decidedBy };
  };
}

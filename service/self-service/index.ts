import type { Handler } from '../core/index.ts';
import type { SignInRules } from '../sessions/index.ts';
import { activityHandler } from './activity.ts';
import { ownFactorHandlers } from './factors.ts';
import { ownSessionHandlers } from './sessions.ts';

export function selfServiceHandlers(rules: SignInRules): Handler[] {
  return [...ownSessionHandlers, activityHandler, ...ownFactorHandlers(rules)];
}

import type { Handler } from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import { activityHandler } from './activity.ts';
import { ownFactorHandlers } from './factors.ts';
import { ownSessionHandlers } from './sessions.ts';

export function selfServiceHandlers(rules: SignInRules): Handler[] {
  return [...ownSessionHandlers, activityHandler, ...ownFactorHandlers(rules)];
}

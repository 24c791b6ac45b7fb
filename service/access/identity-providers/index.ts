import type { Handler } from '#service/platform/core';
import type { SignInRules } from '#service/sign-in/decision';
import { domainHandlers } from './domains.ts';
import { linkHandlers } from './link-handlers.ts';
import { providerHandlers } from './provider-handlers.ts';
import { tripHandlers } from './trip-handlers.ts';

export { providerFactor } from './factor.ts';
export { providerRoutes } from './routes.ts';

export function identityProviderHandlers(rules: SignInRules): Handler[] {
  return [...domainHandlers, ...providerHandlers, ...tripHandlers, ...linkHandlers(rules)];
}

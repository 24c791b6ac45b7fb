import { apiKeys } from './api-keys/index.ts';
import { auditHandlers } from './audit/index.ts';
import { badgeFactor, badgeHandlers } from './badges/index.ts';
import { companyHandlers } from './companies/index.ts';
import type { Application, Runtime } from './core/index.ts';
import { factorHandlers, passwordFactor, pinFactor, type Factors } from './factors/index.ts';
import { roleHandlers } from './roles/index.ts';
import { accessTokens, endSessionsAfterReset, sessionHandlers } from './sessions/index.ts';
import { setupHandlers } from './setup/index.ts';
import { stationHandlers } from './stations/index.ts';
import { userHandlers } from './users/index.ts';

/** The one place where features meet, and where a higher one plugs into a lower one. */
export function compose(runtime: Runtime): Application {
  const factors: Factors = { password: passwordFactor, pin: pinFactor, badge: badgeFactor };
  return {
    runtime,
    authenticators: [accessTokens, apiKeys],
    handlers: [
      ...companyHandlers,
      ...roleHandlers,
      ...userHandlers,
      ...stationHandlers,
      ...factorHandlers({ factors, afterChange: [endSessionsAfterReset] }),
      ...sessionHandlers(factors),
      ...badgeHandlers,
      ...auditHandlers,
      ...setupHandlers,
    ],
  };
}

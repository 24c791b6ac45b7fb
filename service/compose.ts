import {
  apiKeyAuthenticator,
  apiKeyExport,
  apiKeyHandlers,
  keysByRole,
  revokeKeysMadeBy,
} from './api-keys/index.ts';
import { auditExports, auditHandlers, verifyJob } from './audit/index.ts';
import { badgeFactor, badgeHandlers, badgeLayoutHandlers } from './badges/index.ts';
import { brandingHandlers } from './branding/index.ts';
import { companyHandlers } from './companies/index.ts';
import type { Application, Runtime } from './core/index.ts';
import { dashboardHandlers, directoryAttention, newArrivalsExport } from './dashboard/index.ts';
import { exporting } from './exports/index.ts';
import {
  factorHandlers,
  passwordFactor,
  pinFactor,
  removeAllFactors,
  type Factors,
} from './factors/index.ts';
import { groupExport, groupHandlers, leaveAllGroups } from './groups/index.ts';
import { helpDeskHandlers } from './help-desk/index.ts';
import { importing, userExports } from './imports/index.ts';
import { dropOldJobs, jobHandlers } from './jobs/index.ts';
import { notificationHandlers } from './notifications/index.ts';
import { roleExport, roleHandlers } from './roles/index.ts';
import {
  accessTokens,
  endSessionsAfterReset,
  endSessionsOf,
  sessionHandlers,
} from './sessions/index.ts';
import { setupHandlers } from './setup/index.ts';
import { stationExport, stationHandlers, stationsByPlatform } from './stations/index.ts';
import {
  eraseLongDeleted,
  peopleByRole,
  userHandlers,
  type UserExtensions,
} from './users/index.ts';

// The one place where features meet, and where a higher one plugs into a lower one.

const factors: Factors = { password: passwordFactor, pin: pinFactor, badge: badgeFactor };

export const userExtensions: UserExtensions = {
  enrolled: [badgeFactor.holders],
  canSignInAnywhere: passwordFactor.holders,
  endAccess: [async (context, user) => void (await endSessionsOf(context, user))],
  offboard: [removeAllFactors(factors), revokeKeysMadeBy],
  erase: [leaveAllGroups],
};

const roleHolders = [peopleByRole, keysByRole];

export function compose(runtime: Runtime): Application {
  const imports = importing(userExtensions);
  const exports = exporting([
    roleExport(roleHolders),
    ...userExports(userExtensions),
    groupExport,
    stationExport,
    apiKeyExport,
    ...auditExports,
    newArrivalsExport,
  ]);
  const jobKinds = [exports.kind, ...imports.kinds, verifyJob];

  return {
    runtime,
    authenticators: [accessTokens, apiKeyAuthenticator],
    jobKinds,
    chores: [dropOldJobs, eraseLongDeleted(userExtensions)],
    handlers: [
      ...jobHandlers(jobKinds),
      exports.handler,
      ...companyHandlers,
      ...brandingHandlers,
      ...roleHandlers(roleHolders),
      ...userHandlers(userExtensions),
      ...groupHandlers(userExtensions),
      ...stationHandlers,
      ...factorHandlers({ factors, users: userExtensions, afterChange: [endSessionsAfterReset] }),
      ...sessionHandlers(factors),
      ...apiKeyHandlers,
      ...badgeHandlers,
      ...badgeLayoutHandlers,
      ...auditHandlers,
      ...imports.handlers,
      ...helpDeskHandlers(factors),
      ...notificationHandlers,
      ...dashboardHandlers({
        attention: directoryAttention(userExtensions),
        factors,
        mobileDevices: [],
        endpoints: [stationsByPlatform],
      }),
      ...setupHandlers,
    ],
  };
}

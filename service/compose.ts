import { paths } from '../contract/core/index.ts';
import {
  apiKeyAuthenticator,
  apiKeyExport,
  apiKeyHandlers,
  keysByRole,
  revokeKeysMadeBy,
} from './api-keys/index.ts';
import {
  applicationExports,
  applicationHandlers,
  leaveAllApplications,
} from './applications/index.ts';
import { auditExports, auditHandlers, verifyJob } from './audit/index.ts';
import { badgeFactor, badgeHandlers, badgeLayoutHandlers } from './badges/index.ts';
import { brandingHandlers } from './branding/index.ts';
import { companyHandlers } from './companies/index.ts';
import type { Application, Reactions, Runtime } from './core/index.ts';
import {
  dashboardHandlers,
  directoryAttention,
  newArrivalsExport,
  type AttentionSource,
} from './dashboard/index.ts';
import { exporting } from './exports/index.ts';
import {
  dropOldPrompts,
  factorHandlers,
  passwordFactor,
  pinFactor,
  removeAllFactors,
  unbuilt,
  type FactorExtensions,
  type Factors,
} from './factors/index.ts';
import { groupExport, groupHandlers, leaveAllGroups } from './groups/index.ts';
import { helpDeskHandlers } from './help-desk/index.ts';
import { importing, userExports } from './imports/index.ts';
import { dropOldJobs, jobHandlers } from './jobs/index.ts';
import {
  countUndelivered,
  deliverMessages,
  dropOldMessages,
  forgetMessagesTo,
  messagingExports,
  messagingHandlers,
  tellOfFactorChange,
} from './messaging/index.ts';
import { notificationHandlers } from './notifications/index.ts';
import {
  companyPolicy,
  countUnprotectedAdministrators,
  leaveAllRules,
  policyExports,
  policyHandlers,
} from './policies/index.ts';
import { roleExport, roleHandlers } from './roles/index.ts';
import {
  accessTokens,
  dropOldFailures,
  endSessionsAfterReset,
  endSessionsOf,
  sessionHandlers,
  type SignInRules,
} from './sessions/index.ts';
import { setupHandlers } from './setup/index.ts';
import { signInLogExports, signInLogHandlers } from './sign-in-log/index.ts';
import { stationExport, stationHandlers, stationsByPlatform } from './stations/index.ts';
import {
  hardwareTokenFactor,
  tokenExports,
  tokenHandlers,
  tokenJobKinds,
  yubiKeyFactor,
} from './tokens/index.ts';
import {
  eraseLongDeleted,
  peopleByRole,
  userHandlers,
  type UserExtensions,
} from './users/index.ts';

// The one place where features meet, and where a higher one plugs into a lower one.

const factors: Factors = {
  password: passwordFactor,
  pin: pinFactor,
  badge: badgeFactor,
  passkey: unbuilt,
  visualPush: unbuilt,
  push: unbuilt,
  totp: unbuilt,
  hardwareToken: hardwareTokenFactor,
  yubiKey: yubiKeyFactor,
  sms: unbuilt,
  call: unbuilt,
  email: unbuilt,
  temporaryCode: unbuilt,
  recoveryCode: unbuilt,
};

const signInRules: SignInRules = { factors, policy: companyPolicy };

export const userExtensions: UserExtensions = {
  enrolled: [badgeFactor.holders],
  canSignInAnywhere: passwordFactor.holders,
  endAccess: [async (context, user) => void (await endSessionsOf(context, user))],
  offboard: [removeAllFactors(factors), revokeKeysMadeBy],
  erase: [leaveAllGroups, leaveAllApplications, leaveAllRules, forgetMessagesTo],
};

const factorExtensions: FactorExtensions = {
  factors,
  users: userExtensions,
  afterChange: [endSessionsAfterReset],
};

const factorChanges = [
  'factorSet',
  'factorRemoved',
  'passwordReset',
  'passwordChanged',
  'badgeEnrolled',
  'badgeReplaced',
  'badgeRemoved',
] as const;

export const reactions: Reactions = Object.fromEntries(
  factorChanges.map((event) => [event, [tellOfFactorChange]]),
);

const attention: AttentionSource[] = [
  {
    kind: 'unprotectedAdministrators',
    permission: 'policies.edit',
    link: `${paths.policies}?tab=administrators`,
    count: (context) => countUnprotectedAdministrators(context, factors),
  },
  {
    kind: 'undelivered',
    permission: 'audit.view',
    link: `${paths.communications}?state=failed`,
    count: countUndelivered,
  },
  ...directoryAttention(userExtensions),
];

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
    ...messagingExports,
    ...tokenExports,
    ...applicationExports,
    ...policyExports,
    ...signInLogExports,
    newArrivalsExport,
  ]);
  const jobKinds = [exports.kind, ...imports.kinds, ...tokenJobKinds, verifyJob];

  return {
    runtime,
    authenticators: [accessTokens, apiKeyAuthenticator],
    jobKinds,
    chores: [
      dropOldJobs,
      dropOldPrompts,
      dropOldFailures,
      dropOldMessages,
      eraseLongDeleted(userExtensions),
    ],
    couriers: [deliverMessages],
    handlers: [
      ...jobHandlers(jobKinds),
      exports.handler,
      ...companyHandlers,
      ...brandingHandlers,
      ...roleHandlers(roleHolders),
      ...userHandlers(userExtensions),
      ...groupHandlers(userExtensions),
      ...stationHandlers,
      ...factorHandlers(factorExtensions),
      ...messagingHandlers,
      ...sessionHandlers(signInRules),
      ...apiKeyHandlers,
      ...badgeHandlers,
      ...badgeLayoutHandlers,
      ...auditHandlers,
      ...imports.handlers,
      ...tokenHandlers(factorExtensions),
      ...applicationHandlers(signInRules),
      ...policyHandlers(factors),
      ...signInLogHandlers,
      ...helpDeskHandlers(factors),
      ...notificationHandlers,
      ...dashboardHandlers({
        attention,
        factors,
        mobileDevices: [],
        endpoints: [stationsByPlatform],
      }),
      ...setupHandlers,
    ],
  };
}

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
import {
  biometricExports,
  biometricFactor,
  biometricHandlers,
  destroyIdleTemplates,
  destroyLeaversTemplates,
  dropBiometricEnrolment,
} from './biometrics/index.ts';
import { brandingHandlers } from './branding/index.ts';
import { companyHandlers } from './companies/index.ts';
import { joinReactions, type Application, type Reactions, type Runtime } from './core/index.ts';
import {
  dashboardHandlers,
  directoryAttention,
  newArrivalsExport,
  type AttentionSource,
} from './dashboard/index.ts';
import {
  deviceChores,
  deviceExports,
  deviceHandlers,
  deviceJobKinds,
  deviceReactions,
  leaveAllDevices,
  scheduledSyncs,
  withDesktopAccess,
} from './devices/index.ts';
import {
  countStalledDirectories,
  directoriesByRole,
  directoryAuthenticator,
  endSyncsSayOverStatus,
  directoryExports,
  syncing,
  withDirectoryPasswords,
} from './directories/index.ts';
import {
  analyseFinishedDays,
  epcsAttention,
  epcsExports,
  epcsHandlers,
  followFactorChanges,
  keepGroupsApart,
  noteSeatFactorChange,
  refuseIfNumbersTaken,
  rosterJobs,
  signingCheck,
  suspendWithAccount,
  vacateSeats,
  watchRegistrations,
} from './epcs/index.ts';
import { exporting } from './exports/index.ts';
import {
  dropOldPrompts,
  factorHandlers,
  passwordFactor,
  pinFactor,
  removeAllFactors,
  withdrawPrompts,
  type FactorExtensions,
  type Factors,
} from './factors/index.ts';
import { groupExport, groupHandlers, leaveAllGroups } from './groups/index.ts';
import { helpDeskHandlers } from './help-desk/index.ts';
import {
  identityProviderHandlers,
  providerFactor,
  providerRoutes,
} from './identity-providers/index.ts';
import { importing, userExports } from './imports/index.ts';
import { dropOldJobs, jobHandlers } from './jobs/index.ts';
import { dropLinksOf, dropOldLinks, dropResetLinks, linkHandlers } from './links/index.ts';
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
import { passkeyFactor, passkeyHandlers } from './passkeys/index.ts';
import {
  dropEnrolment,
  endEnrolment,
  phoneHandlers,
  phoneRemover,
  phonesByPlatform,
  pushFactor,
  totpFactor,
} from './phones/index.ts';
import {
  companyPolicy,
  countUnprotectedAdministrators,
  keepAnOwnerIn,
  leaveAllRules,
  policyExports,
  policyHandlers,
} from './policies/index.ts';
import { allowingRescue, fallbackFactor, recoveryHandlers } from './recovery/index.ts';
import { roleExport, roleHandlers } from './roles/index.ts';
import {
  countFailingProvisioners,
  countRefusedScimChanges,
  dropOldScimLog,
  forgetScimDocument,
  provisioningCourier,
  revokeScimTokensMadeBy,
  scimExports,
  scimHandlers,
  scimProtocol,
} from './scim/index.ts';
import {
  alertExport,
  closeUnlockRequests,
  countOpenAlerts,
  forgetAlertsAbout,
  securityHandlers,
} from './security/index.ts';
import { selfServiceHandlers } from './self-service/index.ts';
import { forgetChangedAddresses, sentCodeFactor } from './sent-codes/index.ts';
import {
  accessTokens,
  dropOldFailures,
  endSessionsAfterReset,
  endSessionsOf,
  removeUnlessLast,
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
  password: withDirectoryPasswords(passwordFactor),
  pin: pinFactor,
  badge: badgeFactor,
  passkey: passkeyFactor,
  provider: providerFactor,
  visualPush: pushFactor('visualPush'),
  push: pushFactor('push'),
  totp: totpFactor,
  hardwareToken: hardwareTokenFactor,
  yubiKey: yubiKeyFactor,
  sms: sentCodeFactor('sms'),
  call: sentCodeFactor('call'),
  email: sentCodeFactor('email'),
  face: biometricFactor('face'),
  palm: biometricFactor('palm'),
  facePush: biometricFactor('facePush'),
  palmPush: biometricFactor('palmPush'),
  temporaryCode: fallbackFactor('temporaryCode'),
  recoveryCode: fallbackFactor('recoveryCode'),
};

const signInRules: SignInRules = {
  factors,
  policy: allowingRescue(withDesktopAccess(companyPolicy)),
};

export const userExtensions: UserExtensions = {
  enrolled: (
    ['badge', 'passkey', 'push', 'totp', 'hardwareToken', 'yubiKey', 'sms', 'face', 'palm'] as const
  ).map((name) => factors[name].holders),
  canSignInAnywhere: passwordFactor.holders,
  withProvenEmail: factors.email.holders,
  beforeEdit: [forgetChangedAddresses],
  endAccess: [
    async (context, user) => void (await endSessionsOf(context, user)),
    withdrawPrompts,
    dropEnrolment,
    dropBiometricEnrolment,
    dropLinksOf,
  ],
  offboard: [
    destroyLeaversTemplates,
    removeAllFactors(factors),
    revokeKeysMadeBy,
    revokeScimTokensMadeBy,
    vacateSeats,
  ],
  erase: [
    leaveAllGroups,
    leaveAllApplications,
    leaveAllRules,
    forgetMessagesTo,
    leaveAllDevices,
    forgetAlertsAbout,
    forgetScimDocument,
  ],
};

const factorExtensions: FactorExtensions = {
  factors,
  users: userExtensions,
  guardRemoval: (context, user, remove) => removeUnlessLast(context, signInRules, user, remove),
  afterChange: [endSessionsAfterReset],
};

const ownerKept = [keepAnOwnerIn(factors)];
const accountEnded = [...ownerKept, suspendWithAccount];
const factorChanged = [
  tellOfFactorChange,
  dropResetLinks,
  followFactorChanges(factors),
  noteSeatFactorChange,
];

export const reactions: Reactions = joinReactions(deviceReactions, {
  groupJoined: [...ownerKept, keepGroupsApart],
  userAdded: [keepGroupsApart],
  userActivated: [suspendWithAccount, endSyncsSayOverStatus],
  userRestored: [refuseIfNumbersTaken],
  groupLeft: ownerKept,
  roleGiven: ownerKept,
  userDeactivated: accountEnded,
  userDeleted: accountEnded,
  userOffboarded: [...accountEnded, endSyncsSayOverStatus],
  accountLocked: ownerKept,
  factorSet: factorChanged,
  factorRemoved: factorChanged,
  badgeEnrolled: [tellOfFactorChange],
  badgeReplaced: [tellOfFactorChange],
  badgeLent: [tellOfFactorChange],
  badgeTransferred: [tellOfFactorChange],
  badgeRemoved: [tellOfFactorChange],
  passwordReset: [...factorChanged, endEnrolment],
  passwordChanged: [...factorChanged, endEnrolment],
  ownerRescued: [dropResetLinks, endEnrolment],
  sessionsEnded: [endEnrolment],
  ownSessionsEnded: [endEnrolment],
  accountUnlocked: [closeUnlockRequests],
});

const attention: AttentionSource[] = [
  { kind: 'alerts', permission: 'security.view', link: paths.security, count: countOpenAlerts },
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
  {
    kind: 'stalledDirectories',
    permission: 'directories.sync',
    link: paths.directories,
    count: countStalledDirectories,
  },
  {
    kind: 'scimRefused',
    permission: 'directories.view',
    link: `${paths.scim}?failures=1`,
    count: countRefusedScimChanges,
  },
  {
    kind: 'provisioningFailing',
    permission: 'directories.view',
    link: `${paths.scim}?tab=out`,
    count: countFailingProvisioners,
  },
  ...epcsAttention,
  ...directoryAttention(userExtensions),
];

const roleHolders = [peopleByRole, keysByRole, directoriesByRole];

export function compose(runtime: Runtime): Application {
  const imports = importing(userExtensions);
  const syncs = syncing(factorExtensions);
  const exports = exporting([
    roleExport(roleHolders),
    ...userExports(userExtensions),
    groupExport,
    stationExport,
    apiKeyExport,
    ...auditExports,
    ...messagingExports,
    ...tokenExports,
    alertExport,
    ...biometricExports,
    ...applicationExports,
    ...policyExports(factors),
    ...directoryExports,
    ...deviceExports,
    ...signInLogExports,
    ...scimExports,
    ...epcsExports,
    newArrivalsExport,
  ]);
  const jobKinds = [
    exports.kind,
    ...imports.kinds,
    ...tokenJobKinds,
    ...rosterJobs.kinds,
    syncs.kind,
    ...deviceJobKinds,
    verifyJob,
  ];

  return {
    runtime,
    authenticators: [accessTokens, apiKeyAuthenticator, directoryAuthenticator, scheduledSyncs],
    jobKinds,
    chores: [
      dropOldJobs,
      dropOldPrompts,
      dropOldFailures,
      dropOldMessages,
      dropOldLinks,
      dropOldScimLog,
      destroyIdleTemplates,
      ...deviceChores,
      watchRegistrations,
      analyseFinishedDays,
      eraseLongDeleted(userExtensions),
    ],
    couriers: [deliverMessages, syncs.courier, provisioningCourier()],
    protocols: [scimProtocol(userExtensions), providerRoutes],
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
      ...securityHandlers,
      ...biometricHandlers(factorExtensions),
      ...phoneHandlers(factorExtensions, signInRules),
      ...passkeyHandlers(signInRules),
      ...recoveryHandlers,
      ...linkHandlers(factors),
      ...selfServiceHandlers(signInRules),
      ...applicationHandlers(signInRules, signingCheck),
      ...policyHandlers(factors),
      ...syncs.handlers,
      ...deviceHandlers(phoneRemover(signInRules)),
      ...signInLogHandlers,
      ...scimHandlers,
      ...helpDeskHandlers(factors),
      ...identityProviderHandlers(signInRules),
      ...notificationHandlers,
      ...dashboardHandlers({
        attention,
        factors,
        mobileDevices: [phonesByPlatform],
        endpoints: [stationsByPlatform],
      }),
      ...epcsHandlers(factors),
      ...setupHandlers,
    ],
  };
}
